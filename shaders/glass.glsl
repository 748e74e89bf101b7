// Glass: a pane of refractive index 1.52 with light bouncing between its faces, as in Radiance's `glass`.

struct Pane {
    vec3 passed;
    vec3 reflected;
};

// One polarisation, of which a face reflects `r` and the body lets `inner` through.
SHARED Pane polarisedPane(float r, vec3 inner)
{
    vec3 echoes = 1.0f / max(1.0f - r * r * inner * inner, 1e-6f);
    Pane pane;
    pane.passed = (1.0f - r) * (1.0f - r) * inner * echoes;
    pane.reflected = r * (1.0f + (1.0f - 2.0f * r) * inner * inner) * echoes;
    return pane;
}

// The pane that passes `figure` head-on; `passed` is a factor on that figure. No pane passes more than 0.918, so one
// that claims to takes its curve from the clearest.
SHARED Pane paneAt(vec3 figure, float cosine)
{
    const float index = 1.52f;
    const float face = 0.04258f; // ((index - 1) / (index + 1))²
    const float entering = (1.0f - face) * (1.0f - face);
    vec3 headOn = clamp(figure, 1e-3f, 0.918f);
    vec3 body = 2.0f * headOn / (entering + sqrt(entering * entering + 4.0f * face * face * headOn * headOn));

    float inside = sqrt(1.0f - (1.0f - cosine * cosine) / (index * index));
    vec3 inner = pow(min(body, 1.0f), vec3(1.0f / inside));
    float across = (cosine - index * inside) / (cosine + index * inside);
    float along = (index * cosine - inside) / (index * cosine + inside);
    Pane pane = polarisedPane(across * across, inner);
    Pane other = polarisedPane(along * along, inner);
    pane.passed = min(0.5f * (pane.passed + other.passed) / headOn, 1.0f);
    pane.reflected = 0.5f * (pane.reflected + other.reflected);
    return pane;
}

// What the part `glass` of a surface passes and reflects. At a `specular` of 0 it is a plain filter.
SHARED Pane glassAt(vec3 color, float glass, float specular, float cosine)
{
    Pane pane = paneAt(glass * color, cosine);
    pane.passed = glass * color * mix(vec3(1.0f), pane.passed, specular);
    pane.reflected *= glass * specular;
    return pane;
}

// What is left of a finish without its glass, which is never its metal.
SHARED Finish withoutGlass(Finish finish, float glass)
{
    finish.metallic = min(finish.metallic / max(1.0f - glass, 1e-6f), 1.0f);
    return finish;
}

// One finish that looks as a translucent surface does from one angle. Glass keeps a pane's highlights here even where
// it claims to pass all light, or the eye would not find it.
SHARED Finish seenFinish(Finish finish, float alpha, float glass, float cosView)
{
    float pane = glassAt(finish.color, glass, finish.specular, cosView).reflected.g;
    finish.specular = alpha * ((1.0f - glass) * finish.specular + pane / (0.04f + 0.96f * grazingWeight(cosView)));
    finish.color *= alpha * (1.0f - glass);
    return withoutGlass(finish, glass);
}
