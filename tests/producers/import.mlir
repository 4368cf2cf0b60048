spirv.module Physical64 OpenCL requires #spirv.vce<v1.0, [Kernel, Addresses, Linkage, Int16], []> {
  spirv.func @__devicelib_imf_float2bfloat16(%value: f32) -> i16 "None" attributes {
    linkage_attributes = #spirv.linkage_attributes<linkage_name = "__devicelib_imf_float2bfloat16", linkage_type = <Import>>
  }
  spirv.func @narrow(%value: f32, %out: !spirv.ptr<i16, CrossWorkgroup>) "None" {
    %bits = spirv.FunctionCall @__devicelib_imf_float2bfloat16(%value) : (f32) -> i16
    spirv.Store "CrossWorkgroup" %out, %bits : i16
    spirv.Return
  }
  spirv.EntryPoint "Kernel" @narrow
}
