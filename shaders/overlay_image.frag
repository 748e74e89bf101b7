#version 410 core

uniform sampler2D image;

in vec2 uv;

out vec4 result;

void main()
{
    result = texture(image, uv);
}
