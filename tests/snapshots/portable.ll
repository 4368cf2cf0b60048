; What is rewritten for a device without extensions: odd widths, emulated conversions, and hints that are dropped.
; EXT: -all
; EMULATE: float8
target triple = "spir64"

define void @widths(ptr addrspace(1) %p, <2 x i1> %mask) {
  %odd = load i24, ptr addrspace(1) %p
  %third = sdiv i24 %odd, 3
  %wide = zext i24 %third to i128
  %sum = add i128 %wide, 18446744073709551615
  store i128 %sum, ptr addrspace(1) %p
  %bits = bitcast <2 x i1> %mask to i2
  switch i2 %bits, label %done [ i2 -1, label %done ]
done:
  ret void
}

define i8 @emulated(i8 %bits) {
  %wide = call half @__builtin_spirv_ConvertE4M3ToFP16EXT(i8 %bits)
  %narrow = call i8 @__builtin_spirv_ClampConvertFP16ToE5M2INTEL(half %wide)
  ret i8 %narrow
}

define i8 @hints(i8 %x, i1 %c) noinline optnone !stall_enable !{i32 1} {
  call void @llvm.assume(i1 %c)
  %reversed = call i8 @llvm.bitreverse.i8(i8 %x)
  ret i8 %reversed
}

declare half @__builtin_spirv_ConvertE4M3ToFP16EXT(i8)
declare i8 @__builtin_spirv_ClampConvertFP16ToE5M2INTEL(half)
declare void @llvm.assume(i1)
declare i8 @llvm.bitreverse.i8(i8)
