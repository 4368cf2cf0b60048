; The intrinsics that mask, move or search lanes, and a long vector.
; EXT: -all
target triple = "spir64"

define void @long(ptr addrspace(1) %p, i32 %i) {
  %v = load <32 x float>, ptr addrspace(1) %p, align 128
  %sum = fadd fast <32 x float> %v, splat (float 1.0)
  %root = call <32 x float> @llvm.sqrt.v32f32(<32 x float> %sum)
  %lane = extractelement <32 x float> %root, i32 %i
  %cut = shufflevector <32 x float> %root, <32 x float> poison, <5 x i32> <i32 0, i32 1, i32 16, i32 17, i32 31>
  store <5 x float> %cut, ptr addrspace(1) %p, align 32
  ret void
}

define void @masked(ptr %p, <2 x ptr> %each, <2 x i32> %v, <2 x i1> %m) {
  %load = call <2 x i32> @llvm.masked.load.v2i32.p0(ptr align 8 %p, <2 x i1> %m, <2 x i32> %v)
  call void @llvm.masked.store.v2i32.p0(<2 x i32> %v, ptr %p, i32 4, <2 x i1> <i1 false, i1 true>)
  %expand = call <2 x i32> @llvm.masked.expandload.v2i32(ptr align 4 %p, <2 x i1> %m, <2 x i32> %v)
  call void @llvm.masked.compressstore.v2i32(<2 x i32> %v, ptr align 4 %p, <2 x i1> %m)
  %gather = call <2 x i32> @llvm.masked.gather.v2i32.v2p0(<2 x ptr> align 4 %each, <2 x i1> %m, <2 x i32> %v)
  %sdiv = call <2 x i32> @llvm.masked.sdiv.v2i32(<2 x i32> %load, <2 x i32> %v, <2 x i1> %m)
  %udiv = call <2 x i32> @llvm.masked.udiv.v2i32(<2 x i32> %load, <2 x i32> %v, <2 x i1> %m)
  %srem = call <2 x i32> @llvm.masked.srem.v2i32(<2 x i32> %load, <2 x i32> %v, <2 x i1> %m)
  %urem = call <2 x i32> @llvm.masked.urem.v2i32(<2 x i32> %load, <2 x i32> %v, <2 x i1> %m)
  ret void
}

define void @histograms(<1 x ptr> %buckets, i32 %n, <1 x i1> %m) {
  call void @llvm.experimental.vector.histogram.add.v1p0.i32(<1 x ptr> %buckets, i32 %n, <1 x i1> %m)
  call void @llvm.experimental.vector.histogram.uadd.sat.v1p0.i32(<1 x ptr> %buckets, i32 %n, <1 x i1> %m)
  call void @llvm.experimental.vector.histogram.umax.v1p0.i32(<1 x ptr> %buckets, i32 %n, <1 x i1> %m)
  call void @llvm.experimental.vector.histogram.umin.v1p0.i32(<1 x ptr> %buckets, i32 %n, <1 x i1> %m)
  ret void
}

define void @permutes(<4 x i32> %a, <4 x i32> %b, <2 x i32> %short, <2 x i1> %m, i32 %n) {
  %reverse = call <4 x i32> @llvm.vector.reverse.v4i32(<4 x i32> %a)
  %splice = call <4 x i32> @llvm.experimental.vector.splice.v4i32(<4 x i32> %a, <4 x i32> %b, i32 -1)
  %left = call <4 x i32> @llvm.vector.splice.left.v4i32(<4 x i32> %a, <4 x i32> %b, i32 1)
  %right = call <2 x i32> @llvm.vector.splice.right.v2i32(<2 x i32> %short, <2 x i32> zeroinitializer, i32 %n)
  %insert = call <4 x i32> @llvm.vector.insert.v4i32.v2i32(<4 x i32> %a, <2 x i32> %short, i64 2)
  %extract = call <2 x i32> @llvm.vector.extract.v2i32.v4i32(<4 x i32> %a, i64 2)
  %zip = call <8 x i32> @llvm.vector.interleave2.v8i32(<4 x i32> %a, <4 x i32> %b)
  %unzip = call { <2 x i32>, <2 x i32> } @llvm.vector.deinterleave2.v4i32(<4 x i32> %a)
  %compress = call <2 x i32> @llvm.experimental.vector.compress.v2i32(<2 x i32> %short, <2 x i1> %m, <2 x i32> poison)
  ret void
}

define void @across(<2 x i8> %v, <2 x i1> %m, i32 %n, ptr %p, ptr %q, <4 x i32> %words, <4 x float> %floats) {
  %steps = call <4 x i32> @llvm.stepvector.v4i32()
  %active = call <2 x i1> @llvm.get.active.lane.mask.v2i1.i32(i32 %n, i32 100)
  %length = call i32 @llvm.experimental.get.vector.length.i32(i32 %n, i32 4, i1 false)
  %war = call <2 x i1> @llvm.loop.dependence.war.mask.v2i1(ptr %p, ptr %q, i64 4)
  %raw = call <2 x i1> @llvm.loop.dependence.raw.mask.v2i1(ptr %p, ptr %q, i64 4)
  %first = call i32 @llvm.experimental.cttz.elts.i32.v2i1(<2 x i1> %m, i1 false)
  %last = call i8 @llvm.experimental.vector.extract.last.active.v2i8(<2 x i8> %v, <2 x i1> %m, i8 9)
  %match = call <2 x i1> @llvm.experimental.vector.match.v2i8.v1i8(<2 x i8> %v, <1 x i8> <i8 32>, <2 x i1> %m)
  %sum = call <2 x i32> @llvm.vector.partial.reduce.add.v2i32.v4i32(<2 x i32> zeroinitializer, <4 x i32> %words)
  %fsum = call <2 x float> @llvm.vector.partial.reduce.fadd.v2f32.v4f32(<2 x float> zeroinitializer, <4 x float> %floats)
  ret void
}

define void @matrices(ptr %p, i64 %stride) {
  %a = call <4 x float> @llvm.matrix.column.major.load.v4f32.i64(ptr align 4 %p, i64 %stride, i1 false, i32 2, i32 2)
  %b = call <4 x float> @llvm.matrix.transpose.v4f32(<4 x float> %a, i32 2, i32 2)
  %c = call <4 x float> @llvm.matrix.multiply.v4f32.v4f32.v4f32(<4 x float> %a, <4 x float> %b, i32 2, i32 2, i32 2)
  call void @llvm.matrix.column.major.store.v4f32.i64(<4 x float> %c, ptr align 4 %p, i64 2, i1 false, i32 2, i32 2)
  ret void
}

define void @predicated_memory(ptr %p, <1 x ptr> %each, <1 x i32> %v, <1 x i1> %m, i32 %n) {
  %load = call <1 x i32> @llvm.vp.load.v1i32.p0(ptr align 4 %p, <1 x i1> %m, i32 %n)
  %first = call { <1 x i32>, i32 } @llvm.vp.load.ff.v1i32.p0(ptr align 4 %p, <1 x i1> %m, i32 %n)
  %gather = call <1 x i32> @llvm.vp.gather.v1i32.v1p0(<1 x ptr> align 4 %each, <1 x i1> %m, i32 %n)
  %strided = call <1 x i32> @llvm.experimental.vp.strided.load.v1i32.p0.i64(ptr %p, i64 12, <1 x i1> %m, i32 %n)
  call void @llvm.vp.store.v1i32.p0(<1 x i32> %v, ptr align 4 %p, <1 x i1> %m, i32 %n)
  call void @llvm.vp.scatter.v1i32.v1p0(<1 x i32> %v, <1 x ptr> align 4 %each, <1 x i1> %m, i32 %n)
  call void @llvm.experimental.vp.strided.store.v1i32.p0.i64(<1 x i32> %v, ptr %p, i64 12, <1 x i1> %m, i32 %n)
  ret void
}

define void @predicated(<2 x i32> %v, <2 x float> %x, <2 x i1> %m, i32 %n) {
  %add = call <2 x i32> @llvm.vp.add.v2i32(<2 x i32> %v, <2 x i32> %v, <2 x i1> %m, i32 %n)
  %zext = call <2 x i64> @llvm.vp.zext.v2i64.v2i32(<2 x i32> %v, <2 x i1> %m, i32 %n)
  %fneg = call <2 x float> @llvm.vp.fneg.v2f32(<2 x float> %x, <2 x i1> %m, i32 %n)
  %trunc = call <2 x float> @llvm.vp.roundtozero.v2f32(<2 x float> %x, <2 x i1> %m, i32 %n)
  %fcmp = call <2 x i1> @llvm.vp.fcmp.v2f32(<2 x float> %x, <2 x float> %fneg, metadata !"ult", <2 x i1> %m, i32 %n)
  %icmp = call <2 x i1> @llvm.vp.icmp.v2i32(<2 x i32> %v, <2 x i32> %add, metadata !"ult", <2 x i1> %m, i32 %n)
  %select = call <2 x i32> @llvm.vp.select.v2i32(<2 x i1> %m, <2 x i32> %v, <2 x i32> %add, i32 %n)
  %merge = call <2 x i32> @llvm.vp.merge.v2i32(<2 x i1> %m, <2 x i32> %v, <2 x i32> %add, i32 %n)
  %zeros = call i32 @llvm.vp.cttz.elts.i32.v2i32(<2 x i32> %v, i1 false, <2 x i1> %m, i32 %n)
  %splat = call <2 x i32> @llvm.experimental.vp.splat.v2i32(i32 %zeros, <2 x i1> %m, i32 %n)
  %reverse = call <2 x i32> @llvm.experimental.vp.reverse.v2i32(<2 x i32> %v, <2 x i1> %m, i32 %n)
  %splice = call <2 x i32> @llvm.experimental.vp.splice.v2i32(<2 x i32> %v, <2 x i32> %add, i32 1, <2 x i1> %m, i32 2, i32 %n)
  ret void
}
