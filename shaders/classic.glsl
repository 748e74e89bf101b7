// The textbook model: Phong's reflection, and an area light as a point light at its nearest point.

// R·V, where R is L mirrored about N.
SHARED float mirroredCosine(vec3 normal, vec3 toView, vec3 toLight)
{
    return dot(reflect(-toLight, normal), toView);
}

// These two are in cd/m² for each lux on a surface that faces the light.
SHARED vec3 phongDiffuse(vec3 color, float cosine)
{
    return color * (cosine / PI);
}

SHARED float phongSpecular(float specular, float mirrored, float shininess)
{
    return specular * pow(max(mirrored, TINY), shininess) / PI;
}

// 1 / (c0 + c1·d + c2·d²)
SHARED float attenuationAt(vec3 terms, float reach)
{
    return 1.0f / dot(terms, vec3(1.0f, reach, reach * reach));
}

// From the receiver, in the face's frame.
SHARED vec3 wayToNearestPoint(Face face, bool isOval)
{
    vec2 foot = -vec2(face.centre);
    vec2 nearest = isOval ? foot / max(length(foot / face.halfSize), 1.0f) : clamp(foot, -face.halfSize, face.halfSize);
    return vec3(nearest - foot, face.centre.z);
}

// For each lumen. Up close it is spread over the face, and from afar over the beam, whose half angle has that sine.
SHARED float nearestPointLux(Face face, float area, vec3 way, float sine)
{
    return face.centre.z > 0.0f && area > 0.0f ? face.share / (area + PI * dot(way, way) * sine * sine) : 0.0f;
}

// How far the receiver is within the beam's edge, in metres. `spread` is the sine and cosine of its half angle.
SHARED float spreadMargin(vec3 way, vec2 spread)
{
    return way.z * spread.x - length(vec2(way)) * spread.y;
}
