// Runs a compute shader on lavapipe: host SHADER.spv INPUT
//
// The file holds 32-bit words, a multiple of 64. They are the buffer at binding 0, with one invocation for each, and
// are written to the standard output afterwards.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vulkan.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define CHECK(call) require((call) == VK_SUCCESS, #call)
#define INFO(Type, NAME, ...) &(Vk##Type){.sType = VK_STRUCTURE_TYPE_##NAME, __VA_ARGS__}

static void require(int holds, const char *what) {
  if (!holds) {
    fprintf(stderr, "failed: %s\n", what);
    exit(1);
  }
}

static void *read_file(const char *path, size_t *size) {
  FILE *file = fopen(path, "rb");
  require(file && fseek(file, 0, SEEK_END) == 0, path);
  *size = (size_t)ftell(file);
  rewind(file);
  void *bytes = malloc(*size);
  require(bytes && fread(bytes, 1, *size, file) == *size, path);
  fclose(file);
  return bytes;
}

// A device with every feature that lavapipe has.
static VkDevice open_device(void) {
  VkInstance instance;
  VkApplicationInfo *application = INFO(ApplicationInfo, APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3);
  CHECK(vkCreateInstance(INFO(InstanceCreateInfo, INSTANCE_CREATE_INFO, .pApplicationInfo = application), NULL, &instance));
  VkPhysicalDevice all[16], cpu = VK_NULL_HANDLE;
  uint32_t count = COUNT(all);
  CHECK(vkEnumeratePhysicalDevices(instance, &count, all));
  for (uint32_t i = 0; i < count; i++) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(all[i], &properties);
    if (strstr(properties.deviceName, "llvmpipe")) cpu = all[i];
  }
  require(cpu != VK_NULL_HANDLE, "finding lavapipe");

  void *chain = INFO(PhysicalDeviceVulkan13Features, PHYSICAL_DEVICE_VULKAN_1_3_FEATURES, .pNext = NULL);
  chain = INFO(PhysicalDeviceVulkan12Features, PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, .pNext = chain);
  chain = INFO(PhysicalDeviceVulkan11Features, PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, .pNext = chain);
  chain = INFO(PhysicalDeviceFeatures2, PHYSICAL_DEVICE_FEATURES_2, .pNext = chain);
  vkGetPhysicalDeviceFeatures2(cpu, chain);
  VkDeviceQueueCreateInfo *queue =
      INFO(DeviceQueueCreateInfo, DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &(float){1});
  VkDeviceCreateInfo *info =
      INFO(DeviceCreateInfo, DEVICE_CREATE_INFO, .pNext = chain, .queueCreateInfoCount = 1, .pQueueCreateInfos = queue);
  VkDevice device;
  CHECK(vkCreateDevice(cpu, info, NULL, &device));
  return device;
}

// lavapipe has one type of memory, which the host sees coherently.
static VkBuffer make_buffer(VkDevice device, size_t size, void **mapped) {
  VkBuffer buffer;
  VkBufferUsageFlags usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
  CHECK(vkCreateBuffer(device, INFO(BufferCreateInfo, BUFFER_CREATE_INFO, .size = size, .usage = usage), NULL, &buffer));
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(device, buffer, &needs);
  VkDeviceMemory memory;
  CHECK(vkAllocateMemory(device, INFO(MemoryAllocateInfo, MEMORY_ALLOCATE_INFO, .allocationSize = needs.size), NULL, &memory));
  CHECK(vkBindBufferMemory(device, buffer, memory, 0));
  CHECK(vkMapMemory(device, memory, 0, size, 0, mapped));
  return buffer;
}

static VkDescriptorSet bind_buffer(VkDevice device, VkBuffer buffer, VkDescriptorSetLayout *layout) {
  const VkDescriptorType type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
  VkDescriptorSetLayoutBinding binding = {0, type, 1, VK_SHADER_STAGE_COMPUTE_BIT, NULL};
  VkDescriptorSetLayoutCreateInfo *shape =
      INFO(DescriptorSetLayoutCreateInfo, DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = 1, .pBindings = &binding);
  CHECK(vkCreateDescriptorSetLayout(device, shape, NULL, layout));
  VkDescriptorPool pool;
  VkDescriptorPoolCreateInfo *room = INFO(DescriptorPoolCreateInfo, DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1,
                                          .poolSizeCount = 1, .pPoolSizes = &(VkDescriptorPoolSize){type, 1});
  CHECK(vkCreateDescriptorPool(device, room, NULL, &pool));
  VkDescriptorSet set;
  VkDescriptorSetAllocateInfo *wanted = INFO(DescriptorSetAllocateInfo, DESCRIPTOR_SET_ALLOCATE_INFO,
                                             .descriptorPool = pool, .descriptorSetCount = 1, .pSetLayouts = layout);
  CHECK(vkAllocateDescriptorSets(device, wanted, &set));
  VkWriteDescriptorSet *write = INFO(WriteDescriptorSet, WRITE_DESCRIPTOR_SET, .dstSet = set, .descriptorCount = 1,
                                     .descriptorType = type, .pBufferInfo = &(VkDescriptorBufferInfo){buffer, 0, VK_WHOLE_SIZE});
  vkUpdateDescriptorSets(device, 1, write, 0, NULL);
  return set;
}

static VkPipeline make_pipeline(VkDevice device, const char *path, VkPipelineLayout layout) {
  size_t size;
  const uint32_t *code = read_file(path, &size);
  VkShaderModule module;
  CHECK(vkCreateShaderModule(device, INFO(ShaderModuleCreateInfo, SHADER_MODULE_CREATE_INFO, .codeSize = size, .pCode = code), NULL, &module));
  VkPipelineShaderStageCreateInfo *stage = INFO(PipelineShaderStageCreateInfo, PIPELINE_SHADER_STAGE_CREATE_INFO,
                                                .stage = VK_SHADER_STAGE_COMPUTE_BIT, .module = module, .pName = "main");
  VkComputePipelineCreateInfo *info = INFO(ComputePipelineCreateInfo, COMPUTE_PIPELINE_CREATE_INFO, .stage = *stage, .layout = layout);
  VkPipeline pipeline;
  CHECK(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, info, NULL, &pipeline));
  return pipeline;
}

static void dispatch(VkDevice device, VkPipeline pipeline, VkPipelineLayout layout, VkDescriptorSet set, uint32_t groups) {
  VkCommandPool pool;
  CHECK(vkCreateCommandPool(device, INFO(CommandPoolCreateInfo, COMMAND_POOL_CREATE_INFO, .flags = 0), NULL, &pool));
  VkCommandBuffer commands;
  VkCommandBufferAllocateInfo *wanted =
      INFO(CommandBufferAllocateInfo, COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool, .commandBufferCount = 1);
  CHECK(vkAllocateCommandBuffers(device, wanted, &commands));
  CHECK(vkBeginCommandBuffer(commands, INFO(CommandBufferBeginInfo, COMMAND_BUFFER_BEGIN_INFO, .flags = 0)));
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
  vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, 1, &set, 0, NULL);
  vkCmdDispatch(commands, groups, 1, 1);
  CHECK(vkEndCommandBuffer(commands));
  VkQueue queue;
  vkGetDeviceQueue(device, 0, 0, &queue);
  CHECK(vkQueueSubmit(queue, 1, INFO(SubmitInfo, SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands), VK_NULL_HANDLE));
  CHECK(vkQueueWaitIdle(queue));
}

int main(int count, char **arguments) {
  require(count == 3, "the arguments are SHADER.spv INPUT");
  size_t size;
  void *input = read_file(arguments[2], &size), *mapped;
  VkDevice device = open_device();
  VkDescriptorSetLayout set_layout;
  VkDescriptorSet set = bind_buffer(device, make_buffer(device, size, &mapped), &set_layout);
  VkPipelineLayout layout;
  VkPipelineLayoutCreateInfo *sets = INFO(PipelineLayoutCreateInfo, PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 1, .pSetLayouts = &set_layout);
  CHECK(vkCreatePipelineLayout(device, sets, NULL, &layout));
  memcpy(mapped, input, size);
  dispatch(device, make_pipeline(device, arguments[1], layout), layout, set, (uint32_t)(size / 4 / 64));
  return fwrite(mapped, 1, size, stdout) != size;
}
