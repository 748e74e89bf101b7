// The glossy luminance from a face of luminance 1, at its true size. Vectors are in the frame of area.glsl.

#include "area.glsl"
#include "material.glsl"

// Of the polygon that stands for a disc.
int discCorners()
{
    return refined ? 32 : 16;
}

// GGX's distribution of half vectors is a cosine lobe squeezed towards the normal by alpha. Undoing the squeeze turns
// its integral over a patch of the light into the same contour integral as the diffuse one.
vec3 stretchedHalfVector(vec2 point, float height, Finish finish, vec3 normal, vec3 toView)
{
    vec3 halfway = normalize(vec3(point, height)) + toView;
    return halfway + normal * (dot(halfway, normal) * (alphaOf(finish.roughness) - 1.0));
}

// From that integral. Fresnel and masking change slowly, and are taken at the patch's mean.
vec3 glossWithin(vec3 sum, Finish finish, vec3 normal, vec3 toView)
{
    float alpha = alphaOf(finish.roughness);
    float covered = dot(sum, normal);
    vec3 halfway = sum * alpha + normal * (covered * (1.0 - alpha));
    halfway *= inversesqrt(dot(halfway, halfway) + TINY);
    float cosHalf = max(dot(halfway, normal), 1e-3);
    float cosViewHalf = saturate(dot(halfway, toView));
    float cosView = dot(normal, toView);
    float cosLight = saturate(2.0 * cosViewHalf * cosHalf - cosView);
    // dω(light) = 4 (V·H) dω(half)
    float rest = smithVisibility(cosLight, abs(cosView), alpha) * cosLight * 4.0 * cosViewHalf / cosHalf;
    return fresnelTerm(finish, grazingWeight(cosViewHalf)) * (max(covered, 0.0) * (1.0 / PI) * rest);
}

vec3 glossyPatch(vec2 low, vec2 high, float height, Finish finish, vec3 normal, vec3 toView)
{
    vec3 a = stretchedHalfVector(low, height, finish, normal, toView);
    vec3 b = stretchedHalfVector(vec2(high.x, low.y), height, finish, normal, toView);
    vec3 c = stretchedHalfVector(high, height, finish, normal, toView);
    vec3 d = stretchedHalfVector(vec2(low.x, high.y), height, finish, normal, toView);
    return glossWithin(edgeVector(a, b) + edgeVector(b, c) + edgeVector(c, d) + edgeVector(d, a), finish, normal,
                       toView);
}

// The ends of the three parts of a span, in even steps of angle, so that a near light's parts look alike in size.
vec4 thirds(float low, float high, float height)
{
    vec2 angles = atan(vec2(low, high) / height);
    vec2 inner = clamp(height * tan(mix(angles.xx, angles.yy, vec2(1.0, 2.0) / 3.0)), low, high);
    return vec4(low, inner, high);
}

// For a narrow spread, whose disc has the radius `reach`, w is the lux that the same patches give. A patch's edges bend
// a little among half vectors, so the refined picture takes 3 × 3, and trims each row to that disc.
vec4 glossyRectangle(vec3 centre, vec2 halfSize, float reach, Finish finish, vec3 normal, vec3 toView)
{
    vec2 low = centre.xy - halfSize;
    vec2 high = centre.xy + halfSize;
    float height = centre.z;
    if (isNarrow) {
        vec2 gap = clamp(vec2(0.0), low, high);
        vec2 extent = sqrt(max(reach * reach - gap.yx * gap.yx, 0.0));
        low = clamp(-extent, low, high);
        high = clamp(extent, low, high);
    }
    int side = refined ? 3 : 1;
    vec4 rows = refined ? thirds(low.y, high.y, height) : vec4(low.y, high.yyy);
    vec4 allColumns = refined ? thirds(low.x, high.x, height) : vec4(low.x, high.xxx);
    vec4 sum = vec4(0.0);
    for (int row = 0; row < side; ++row, rows = rows.yzww) {
        vec4 columns = allColumns;
        if (isNarrow) {
            float meanSquare = (rows.x * rows.x + rows.x * rows.y + rows.y * rows.y) / 3.0;
            float chord = sqrt(max(reach * reach - meanSquare, 0.0));
            columns = clamp(columns, min(-chord, high.x), max(chord, low.x));
            vec2 from = vec2(columns.x, rows.x);
            vec2 to = vec2(columns.w, rows.y);
            vec3 middle = vec3(0.5 * (from + to), height);
            sum.w += dot(lightVectorOf(middle, 0.5 * (to - from), 4, normal, false, vec2(0.0)), normal);
        }
        for (int column = 0; column < side; ++column, columns = columns.yzww)
            sum.rgb += glossyPatch(vec2(columns.x, rows.x), vec2(columns.y, rows.y), height, finish, normal, toView);
    }
    return sum;
}

vec2 withinReach(vec2 point, float reach)
{
    return isNarrow ? point * min(reach * inversesqrt(dot(point, point) + TINY), 1.0) : point;
}

// The same for a disc, in four sectors.
vec4 glossyDisc(vec3 centre, vec2 halfSize, float reach, Finish finish, vec3 normal, vec3 toView)
{
    float height = centre.z;
    vec2 corner = firstCorner(discCorners());
    vec2 from = withinReach(centre.xy + corner * halfSize, reach);
    vec3 hub = stretchedHalfVector(withinReach(centre.xy, reach), height, finish, normal, toView);
    vec3 a = stretchedHalfVector(from, height, finish, normal, toView);
    vec4 sum = vec4(0.0);
    for (int sector = 0; sector < 4; ++sector) {
        vec3 contour = edgeVector(hub, a);
        for (int i = 0; i < discCorners() / 4; ++i) {
            corner = nextCorner(corner, discCorners());
            vec2 to = withinReach(centre.xy + corner * halfSize, reach);
            vec3 b = stretchedHalfVector(to, height, finish, normal, toView);
            contour += edgeVector(a, b);
            if (isNarrow)
                sum.w += dot(edgeVector(vec3(from, height), vec3(to, height)), normal);
            a = b;
            from = to;
        }
        sum.rgb += glossWithin(contour + edgeVector(a, hub), finish, normal, toView);
    }
    return sum;
}

vec4 glossyFace(vec3 centre, vec2 halfSize, float reach, Finish finish, vec3 normal, vec3 toView)
{
    return isRound ? glossyDisc(centre, halfSize, reach, finish, normal, toView)
                   : glossyRectangle(centre, halfSize, reach, finish, normal, toView);
}
