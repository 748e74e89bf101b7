// Adds a share to a running sum, and keeps what rounding drops (Knuth's TwoSum). Taking a sun back out of the sum then
// leaves a faint lamp's light whole.

uniform sampler2D total;
uniform sampler2D share;

layout(location = 0) out vec4 newTotal;
layout(location = 1) out vec4 dropped; // Blending adds it to the earlier remainders.

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 a = texelFetch(total, pixel, 0).rgb;
    vec3 b = texelFetch(share, pixel, 0).rgb;
    precise vec3 sum = a + b;
    precise vec3 taken = sum - a;
    precise vec3 remainder = (a - (sum - taken)) + (b - taken);
    newTotal = vec4(sum, 0.0);
    dropped = vec4(remainder, 0.0);
}
