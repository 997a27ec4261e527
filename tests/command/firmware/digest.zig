//! Exits with 0 if a digest and some formatting come out right.
const std = @import("std");

pub const panic = std.debug.no_panic;

var input = [3]u8{ 'a', 'b', 'c' };

export fn main() i16 {
    const message = @as(*volatile [3]u8, &input).*;
    var digest: [32]u8 = undefined;
    std.crypto.hash.sha2.Sha256.hash(&message, &digest, .{});
    var buffer: [32]u8 = undefined;
    const text = std.fmt.bufPrint(&buffer, "{x} {d}", .{ digest[0], @as(u24, digest[1]) * 1000 }) catch return 2;
    return @intFromBool(!std.mem.eql(u8, text, "ba 120000"));
}
