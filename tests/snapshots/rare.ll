; The intrinsics that few front ends emit.
target triple = "spir64"

define void @fixed_point(i16 %a, i16 %b) {
  %smul = call i16 @llvm.smul.fix.i16(i16 %a, i16 %b, i32 4)
  %smul.sat = call i16 @llvm.smul.fix.sat.i16(i16 %a, i16 %b, i32 4)
  %sdiv = call i16 @llvm.sdiv.fix.i16(i16 %a, i16 %b, i32 4)
  %sdiv.sat = call i16 @llvm.sdiv.fix.sat.i16(i16 %a, i16 %b, i32 4)
  %umul = call i16 @llvm.umul.fix.i16(i16 %a, i16 %b, i32 4)
  %umul.sat = call i16 @llvm.umul.fix.sat.i16(i16 %a, i16 %b, i32 4)
  %udiv = call i16 @llvm.udiv.fix.i16(i16 %a, i16 %b, i32 4)
  %udiv.sat = call i16 @llvm.udiv.fix.sat.i16(i16 %a, i16 %b, i32 4)
  ret void
}

define void @bits(i8 %a, i8 %b) {
  %clmul = call i8 @llvm.clmul.i8(i8 %a, i8 %b)
  %pext = call i8 @llvm.pext.i8(i8 %a, i8 %b)
  %pdep = call i8 @llvm.pdep.i8(i8 %a, i8 %b)
  ret void
}

define void @memory(ptr %p, i64 %n) {
  call void @llvm.experimental.memset.pattern.p0.i32.i64(ptr align 4 %p, i32 7, i64 %n, i1 false)
  %relative = call ptr @llvm.load.relative.i64(ptr %p, i64 %n)
  %same = call ptr @llvm.preserve.static.offset(ptr %p)
  ret void
}

define void @constants(ptr %p) {
  %flt.rounds = call i32 @llvm.flt.rounds()
  store volatile i32 %flt.rounds, ptr %p
  %get.rounding = call i32 @llvm.get.rounding()
  store volatile i32 %get.rounding, ptr %p
  %vscale.i32 = call i32 @llvm.vscale.i32()
  store volatile i32 %vscale.i32, ptr %p
  %widenable.condition = call i1 @llvm.experimental.widenable.condition()
  store volatile i1 %widenable.condition, ptr %p
  %allow.sanitize.address = call i1 @llvm.allow.sanitize.address()
  store volatile i1 %allow.sanitize.address, ptr %p
  %allow.sanitize.hwaddress = call i1 @llvm.allow.sanitize.hwaddress()
  store volatile i1 %allow.sanitize.hwaddress, ptr %p
  %allow.sanitize.memory = call i1 @llvm.allow.sanitize.memory()
  store volatile i1 %allow.sanitize.memory, ptr %p
  %allow.sanitize.thread = call i1 @llvm.allow.sanitize.thread()
  store volatile i1 %allow.sanitize.thread, ptr %p
  %frameaddress.p0 = call ptr @llvm.frameaddress.p0(i32 0)
  store volatile ptr %frameaddress.p0, ptr %p
  %returnaddress = call ptr @llvm.returnaddress(i32 0)
  store volatile ptr %returnaddress, ptr %p
  %get.dynamic.area.offset.i64 = call i64 @llvm.get.dynamic.area.offset.i64()
  store volatile i64 %get.dynamic.area.offset.i64, ptr %p
  %readcyclecounter = call i64 @llvm.readcyclecounter()
  store volatile i64 %readcyclecounter, ptr %p
  %readsteadycounter = call i64 @llvm.readsteadycounter()
  store volatile i64 %readsteadycounter, ptr %p
  ret void
}

define void @nothing(ptr %p) convergent {
  %entry = call token @llvm.experimental.convergence.entry()
  %anchor = call token @llvm.experimental.convergence.anchor()
  call void @llvm.instrprof.callsite(ptr %p, i64 0, i32 1, i32 0, ptr %p)
  call void @llvm.instrprof.mcdc.parameters(ptr %p, i64 0, i32 1)
  call void @llvm.instrprof.mcdc.tvbitmap.update(ptr %p, i64 0, i32 1, ptr %p)
  call void @llvm.instrprof.timestamp(ptr %p, i64 0, i32 1, i32 0)
  call void @llvm.clear_cache(ptr %p, ptr %p)
  call void @llvm.pcmarker(i32 1)
  call void @llvm.reloc.none(metadata !"symbol")
  br label %next
next:
  %loop = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %anchor) ]
  ret void
}

define void @endless() {
  call void @llvm.looptrap()
  unreachable
}

define void @subgroups(i1 %c, i32 %n, float %x) {
  %index = call i32 @llvm.spv.flattened.thread.id.in.group()
  %count = call i32 @llvm.spv.wave.get.lane.count()
  %ballot = call <4 x i32> @llvm.spv.subgroup.ballot(i1 %c)
  %older = call <4 x i32> @llvm.spv.wave.ballot(i1 %c)
  %read = call float @llvm.spv.wave.readlane.f32(float %x, i32 %n)
  %all = call i1 @llvm.spv.wave.all(i1 %c)
  %any = call i1 @llvm.spv.wave.any(i1 %c)
  %first = call i1 @llvm.spv.wave.is.first.lane()
  %reduce.sum = call i32 @llvm.spv.wave.reduce.sum.i32(i32 %n)
  %product = call i32 @llvm.spv.wave.product.i32(i32 %n)
  %reduce.max = call i32 @llvm.spv.wave.reduce.max.i32(i32 %n)
  %reduce.min = call i32 @llvm.spv.wave.reduce.min.i32(i32 %n)
  %reduce.umax = call i32 @llvm.spv.wave.reduce.umax.i32(i32 %n)
  %reduce.umin = call i32 @llvm.spv.wave.reduce.umin.i32(i32 %n)
  %prefix.sum = call i32 @llvm.spv.wave.prefix.sum.i32(i32 %n)
  %prefix.product = call float @llvm.spv.wave.prefix.product.f32(float %x)
  call void @llvm.spv.group.memory.barrier.with.group.sync()
  ret void
}

define void @geometry(<3 x float> %a, <3 x float> %b, i32 %n) {
  %distance = call float @llvm.spv.distance.v3f32(<3 x float> %a, <3 x float> %b)
  %length = call float @llvm.spv.length.v3f32(<3 x float> %a)
  %fdot = call float @llvm.spv.fdot.v3f32(<3 x float> %a, <3 x float> %b)
  %normalize = call <3 x float> @llvm.spv.normalize.v3f32(<3 x float> %a)
  %cross = call <3 x float> @llvm.spv.cross.v3f32(<3 x float> %a, <3 x float> %b)
  %smoothstep = call <3 x float> @llvm.spv.smoothstep.v3f32(<3 x float> %a, <3 x float> %b, <3 x float> %a)
  %step = call <3 x float> @llvm.spv.step.v3f32(<3 x float> %a, <3 x float> %b)
  %lerp = call <3 x float> @llvm.spv.lerp.v3f32(<3 x float> %a, <3 x float> %b, <3 x float> %a)
  %degrees = call <3 x float> @llvm.spv.degrees.v3f32(<3 x float> %a)
  %radians = call <3 x float> @llvm.spv.radians.v3f32(<3 x float> %a)
  %rsqrt = call <3 x float> @llvm.spv.rsqrt.v3f32(<3 x float> %a)
  %isfinite = call <3 x i1> @llvm.spv.isfinite.v3f32(<3 x float> %a)
  %isinf = call <3 x i1> @llvm.spv.isinf.v3f32(<3 x float> %a)
  %isnan = call <3 x i1> @llvm.spv.isnan.v3f32(<3 x float> %a)
  %isnormal = call <3 x i1> @llvm.spv.isnormal.v3f32(<3 x float> %a)
  %sclamp = call i32 @llvm.spv.sclamp.i32(i32 %n, i32 1, i32 9)
  %uclamp = call i32 @llvm.spv.uclamp.i32(i32 %n, i32 1, i32 9)
  ret void
}
