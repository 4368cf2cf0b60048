// Zig keeps its tables and variables in address space 0. The results are those of a native build.
// CC zig build-obj -target nvptx64-cuda -fllvm -fstrip -fno-emit-bin -O Debug
// DO to-spv
// RUN 5 2 fedc 65 10000 30 9 8 => feff 46c5d8f5 ffffff6c 63 ff 8 30 2
// CC zig build-obj -target nvptx64-cuda -fllvm -fstrip -fno-emit-bin -O ReleaseSafe
// DO to-spv
// RUN 5 2 fedc 65 10000 30 9 8 => feff 46c5d8f5 ffffff6c 63 ff 8 30 2
// CC zig build-obj -target nvptx64-cuda -fllvm -fstrip -fno-emit-bin -O ReleaseSmall
// DO to-spv
// RUN 5 2 fedc 65 10000 30 9 8 => feff 46c5d8f5 ffffff6c 63 ff 8 30 2
const std = @import("std");
pub const panic = std.debug.no_panic;

const primes = [_]u32{ 2, 3, 5, 7, 11, 13, 17, 19 };
const names = [_][]const u8{ "zero", "one", "three" };
var calls: u32 = 0;

const Fields = packed struct(u32) { low: u3, middle: i12, high: u17 };

noinline fn sum(values: []const u32) u32 {
    calls += 1;
    var total: u32 = 0;
    for (values) |value| total +%= value;
    return total;
}

noinline fn half(value: u32) error{Odd}!u32 {
    return if (value % 2 == 1) error.Odd else value / 2;
}

export fn work(words: *[8]u32) void {
    const given = words.*;
    words[0] = sum(primes[0 .. given[0] % 9]) + sum(given[0..3]);
    words[1] = std.hash.Crc32.hash(names[given[1] % 3]);
    const fields: Fields = @bitCast(given[2]);
    words[2] = @bitCast(@as(i32, fields.middle) * fields.low);
    words[3] = half(given[3]) catch 99;
    const bytes: @Vector(32, u8) = @bitCast(given);
    words[4] = @reduce(.Max, bytes +| @as(@Vector(32, u8), @splat(3)));
    words[5] = std.simd.firstTrue(bytes > @as(@Vector(32, u8), @splat(100))) orelse 31;
    var sorted = given;
    std.sort.insertion(u32, &sorted, {}, std.sort.asc(u32));
    words[6] = sorted[4];
    words[7] = calls;
}
