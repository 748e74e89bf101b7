// Copies a picture, for blending to add to another.

uniform sampler2D picture;

out vec4 color;

void main()
{
    color = texelFetch(picture, ivec2(gl_FragCoord.xy), 0);
}
