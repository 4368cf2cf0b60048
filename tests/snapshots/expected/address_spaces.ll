target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"


define spir_func void @address_spaces(ptr %private, ptr addrspace(1) %global, ptr addrspace(2) %constant, ptr addrspace(3) %local, ptr addrspace(4) %generic, ptr addrspace(5) %device, ptr addrspace(6) %host, ptr addrspace(8) %output, ptr %code) #0 {
0:
  %from_device = addrspacecast ptr addrspace(5) %device to ptr addrspace(1)
  %to_host = addrspacecast ptr addrspace(1) %global to ptr addrspace(6)
  ret void
}

attributes #0 = { nounwind }
!spirv.MemoryModel = !{!0}
!opencl.enable.FP_CONTRACT = !{}
!0 = !{i32 2, i32 2}
