// Files whose functions are marked SHARED also compile as C++ (render/scene/formulas.h), so they use no swizzles and no
// out parameters, and their literals end in f.

const float PI = 3.14159265f;
const float TINY = 1e-30f;

SHARED float saturate(float x)
{
    return clamp(x, 0.0f, 1.0f);
}
