#version 410 core
// Ink is whatever differs from the paper, which is white or black as most of the image is.

uniform sampler2D image;
uniform vec4 ink;

in vec2 uv;

out vec4 result;

float greyOf(vec4 color)
{
    return mix(1.0, dot(color.rgb, vec3(0.3, 0.5, 0.2)), color.a);
}

void main()
{
    float paper = step(0.35, greyOf(textureLod(image, vec2(0.5), 20.0)));
    // Thin lines fade as the image shrinks, so faint ink is made stronger.
    float amount = smoothstep(0.0, 0.6, abs(greyOf(texture(image, uv, -0.5)) - paper));
    result = vec4(ink.rgb, 1.0) * ink.a * amount;
}
