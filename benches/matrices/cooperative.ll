; The product of kernels.cl, with cooperative matrices. It is appended to the IR of that file, whose declarations of
; `get_group_id` and `get_sub_group_id` it uses.

%A8 = type target("spirv.CooperativeMatrixKHR", i8, 3, 8, 32, 0)
%B8 = type target("spirv.CooperativeMatrixKHR", i8, 3, 32, 16, 1)
%A = type target("spirv.CooperativeMatrixKHR", float, 3, 8, 32, 0)
%B = type target("spirv.CooperativeMatrixKHR", float, 3, 32, 16, 1)
%C = type target("spirv.CooperativeMatrixKHR", float, 3, 8, 16, 2)

declare spir_func %A8 @_Z32__spirv_CooperativeMatrixLoadKHRPU3AS1cii(ptr addrspace(1), i32, i32)
declare spir_func %B8 @_Z32__spirv_CooperativeMatrixLoadKHRPU3AS1cil(ptr addrspace(1), i32, i64)
declare spir_func %A @__builtin_spirv_ConvertE4M3ToFP16EXT.1(%A8)
declare spir_func %B @__builtin_spirv_ConvertE4M3ToFP16EXT.2(%B8)
declare spir_func %C @__spirv_CooperativeMatrixMulAddKHR(%A, %B, %C)
declare spir_func void @__spirv_CooperativeMatrixStoreKHR(ptr addrspace(1), %C, i32, i32)

define spir_kernel void @cooperative(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  %group = call spir_func i64 @_Z12get_group_idj(i32 0)
  %narrow = call spir_func i32 @_Z16get_sub_group_idv()
  %sub_group = zext i32 %narrow to i64
  %first = mul i64 %group, 4
  %tile = add i64 %first, %sub_group
  %band = udiv i64 %tile, 32
  %top = mul i64 %band, 8
  %column = urem i64 %tile, 32
  %left = mul i64 %column, 16
  %second = getelementptr [512 x i8], ptr addrspace(1) %in, i64 512
  br label %loop
loop:
  %k = phi i64 [0, %entry], [%next, %loop]
  %c = phi %C [zeroinitializer, %entry], [%sum, %loop]
  %to_a = getelementptr [512 x i8], ptr addrspace(1) %in, i64 %top, i64 %k
  %to_b = getelementptr [512 x i8], ptr addrspace(1) %second, i64 %k, i64 %left
  %a8 = call spir_func %A8 @_Z32__spirv_CooperativeMatrixLoadKHRPU3AS1cii(ptr addrspace(1) %to_a, i32 0, i32 512)
  %b8 = call spir_func %B8 @_Z32__spirv_CooperativeMatrixLoadKHRPU3AS1cil(ptr addrspace(1) %to_b, i32 0, i64 512)
  %a = call spir_func %A @__builtin_spirv_ConvertE4M3ToFP16EXT.1(%A8 %a8)
  %b = call spir_func %B @__builtin_spirv_ConvertE4M3ToFP16EXT.2(%B8 %b8)
  %sum = call spir_func %C @__spirv_CooperativeMatrixMulAddKHR(%A %a, %B %b, %C %c)
  %next = add i64 %k, 32
  %more = icmp ult i64 %next, 512
  br i1 %more, label %loop, label %done
done:
  %to_c = getelementptr [512 x float], ptr addrspace(1) %out, i64 %top, i64 %left
  call spir_func void @__spirv_CooperativeMatrixStoreKHR(ptr addrspace(1) %to_c, %C %sum, i32 0, i32 512)
  ret void
}
