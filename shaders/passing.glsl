// What a grid, barn doors and an image leave of a panel's light, as Emitter::illuminance() takes it. The surface is in
// the frame of the face.

#include "emitter.glsl"

struct Passing {
    vec3 diffuse;
    vec3 gloss;
};

// Where the mirrored ray meets the face, or comes nearest to it.
vec3 mirroredPassing(Face face, Surface surface, float alpha)
{
    vec3 ray = reflect(-surface.toView, surface.normal);
    vec2 crossing = ray.xy * (face.centre.z / max(ray.z, 1e-3));
    vec2 met = clamp(crossing, face.centre.xy - face.halfSize, face.centre.xy + face.halfSize);
    vec3 way = vec3(-met, face.centre.z);
    vec2 blur = vec2(1.5 * alpha * length(way) + distance(crossing, met));
    return bafflePassing(way) * (hasImage ? meanGlow(face, met, blur) : vec3(1.0));
}

Passing passingOf(Face face, vec2 spread, Surface surface)
{
    Passing passing = Passing(vec3(1.0), vec3(1.0));
    if (!hasGrid && !hasDoors && !hasImage)
        return passing;
    int slices = refined ? 8 : isPatchy ? 3 : 4;
    float reach = isNarrow ? face.centre.z * spread.x / spread.y : 1e12;
    float scale = sliceScale(face);
    vec2 rows = shiningRows(face, reach);
    float alpha = alphaOf(surface.finish.roughness);
    float sliceAngle = 2.0 * min(min(max(face.halfSize.x, face.halfSize.y), reach) / scale, 1.5) / float(slices);
    float lobe = pow(max(alpha, 0.5 * sliceAngle), 2.0);
    if (hasGrid || hasDoors || isPatchy) {
        vec4 diffuse = vec4(0.0, 0.0, 0.0, TINY);
        vec4 gloss = diffuse;
        for (int y = 0; y < slices; ++y) {
            Slice row = sliceOf(rows, scale, float(y), float(slices));
            vec2 chord = shiningChord(face, isRound, reach, row.middle);
            for (int x = 0; x < slices; ++x) {
                Slice cell = sliceOf(chord, scale, float(x), float(slices));
                vec3 way = vec3(cell.middle, row.middle, face.centre.z);
                float inverse = inversesqrt(dot(way, way) + TINY);
                vec3 direction = way * inverse;
                vec4 passed = vec4(vec3(bafflePassing(vec3(-direction.xy, direction.z))), 1.0);
                if (isPatchy)
                    passed.rgb *= meanGlow(face, 0.5 * vec2(cell.from + cell.to, row.from + row.to),
                                           0.5 * vec2(cell.to - cell.from, row.to - row.from));
                passed *= cell.width * row.width * max(direction.z, 0.0) * inverse * inverse * scale * scale;
                float cosine = max(dot(direction, surface.normal), 1e-4);
                diffuse += passed * cosine;
                vec3 halfway = direction + surface.toView;
                float rise = dot(halfway, surface.normal);
                float root = 1.0 + (lobe - 1.0) * rise * rise / (dot(halfway, halfway) + 1e-12);
                gloss += passed * (min(8.0 * cosine, 1.0) / (root * root + 1e-12));
            }
        }
        passing = Passing(diffuse.rgb / diffuse.w, gloss.rgb / gloss.w);
    }
    // A polished surface would show each cell apart.
    if (!luxView)
        passing.gloss =
            mix(mirroredPassing(face, surface, alpha), passing.gloss, saturate(2.0 * alpha / (sliceAngle + TINY)));
    return passing;
}
