#version 410 core
// Ink is whatever differs from the paper, whose grey is the mean of the image.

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
    float paper = greyOf(textureLod(image, vec2(0.5), 20.0));
    float contrast = (greyOf(texture(image, uv, -0.5)) - paper) * (paper > 0.35 ? -1.0 : 1.0);
    // Thin lines fade as the image shrinks, so faint ink is made stronger.
    float amount = sqrt(clamp((contrast - 0.01) / 0.6, 0.0, 1.0));
    result = vec4(ink.rgb, 1.0) * ink.a * amount;
}
