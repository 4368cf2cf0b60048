// Images and samplers.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION cl_khr_gl_msaa_sharing : enable
#pragma OPENCL EXTENSION cl_khr_mipmap_image : enable

kernel void sizes(image1d_t a, image1d_array_t b, image1d_buffer_t c, image2d_t d, image2d_array_t e,
                  image2d_depth_t f, image2d_array_depth_t g, image2d_msaa_t h, image2d_array_msaa_t i,
                  image2d_msaa_depth_t j, image2d_array_msaa_depth_t k, image3d_t l) {
  get_image_width(a); get_image_array_size(b); get_image_width(c); get_image_dim(d); get_image_dim(e);
  get_image_height(f); get_image_array_size(g); get_image_num_samples(h); get_image_height(i);
  get_image_width(j); get_image_width(k); get_image_depth(l); get_image_dim(l);
  get_image_num_mip_levels(d); get_image_channel_order(d); get_image_channel_data_type(d);
}

constant sampler_t nearest = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST;

void reads(image2d_t image, image2d_depth_t depth, image2d_msaa_t samples, sampler_t sampler, int2 at, float2 place) {
  read_imagef(image, nearest, place); read_imagei(image, sampler, at); read_imageui(image, at); read_imageh(image, at);
  read_imagef(image, sampler, place, 1.0f); read_imagef(image, sampler, place, place, place);
  read_imagef(depth, sampler, at); read_imagef(samples, at, 2);
}

kernel void writes(write_only image2d_t out, read_write image1d_t both, int2 at, float4 f, int4 i, uint4 u) {
  write_imagef(out, at, f); write_imagei(out, at, i); write_imageui(both, 0, u);
}
