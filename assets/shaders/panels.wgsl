// Draws egui's meshes in place of bevy_egui's own shader, with the same bindings. That one raises six numbers to a
// power for every pixel. This one makes each colour linear at its vertex, which software rendering does much faster.

@group(0) @binding(0) var<uniform> scale_and_shift: vec4f;
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var picture_sampler: sampler;

struct Corner {
    @builtin(position) place: vec4f,
    @location(0) tint: vec4f,
    @location(1) uv: vec2f,
}

@vertex
fn vs_main(@location(0) point: vec2f, @location(1) uv: vec2f, @location(2) srgba: vec4f) -> Corner {
    let srgb = srgba.rgb;
    let linear = select(pow((srgb + 0.055) / 1.055, vec3f(2.4)), srgb / 12.92, srgb < vec3f(0.04045));
    return Corner(vec4f(point * scale_and_shift.xy + scale_and_shift.zw, 0.0, 1.0), vec4f(linear, srgba.a), uv);
}

@fragment
fn fs_main(corner: Corner) -> @location(0) vec4f {
    return corner.tint * textureSample(picture, picture_sampler, corner.uv);
}
