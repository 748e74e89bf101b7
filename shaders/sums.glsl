// Up to four pictures that add up.

uniform sampler2D sums[4];

vec3 sumAt(ivec2 pixel)
{
    // In this order, since the first two may nearly cancel.
    precise vec3 sum = hasOneSum ? texelFetch(sums[0], pixel, 0).rgb : vec3(0.0);
    if (hasTwoSums)
        sum += texelFetch(sums[1], pixel, 0).rgb;
    if (hasThreeSums)
        sum += texelFetch(sums[2], pixel, 0).rgb;
    if (hasFourSums)
        sum += texelFetch(sums[3], pixel, 0).rgb;
    return sum;
}
