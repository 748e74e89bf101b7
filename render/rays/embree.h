#pragma once

// The one place that knows how Embree 3 and 4 differ.
#if LAMPWRIGHT_EMBREE_MAJOR == 3
#include <embree3/rtcore.h>
#else
#include <embree4/rtcore.h>
#endif

namespace lampwright {

/// Casts single rays or packets. `filter`, if any, may turn down a hit on any geometry, as an intersection filter does.
class EmbreeCaster {
public:
#if LAMPWRIGHT_EMBREE_MAJOR == 3
    /// What a scene needs for `filter` to be heeded.
    static constexpr RTCSceneFlags sceneFlag = RTC_SCENE_FLAG_CONTEXT_FILTER_FUNCTION;

    explicit EmbreeCaster(bool coherent = false, RTCFilterFunctionN filter = nullptr)
    {
        rtcInitIntersectContext(&m_context);
        m_context.filter = filter;
        if (coherent)
            m_context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
    }

    void intersect(RTCScene scene, RTCRayHit& ray) { rtcIntersect1(scene, &m_context, &ray); }
    void intersect(RTCScene scene, const int* valid, RTCRayHit16& rays)
    {
        rtcIntersect16(valid, scene, &m_context, &rays);
    }
    void occlude(RTCScene scene, RTCRay& ray) { rtcOccluded1(scene, &m_context, &ray); }
    void occlude(RTCScene scene, const int* valid, RTCRay16& rays) { rtcOccluded16(valid, scene, &m_context, &rays); }

private:
    RTCIntersectContext m_context;
#else
    static constexpr RTCSceneFlags sceneFlag = RTC_SCENE_FLAG_FILTER_FUNCTION_IN_ARGUMENTS;

    explicit EmbreeCaster(bool coherent = false, RTCFilterFunctionN filter = nullptr)
    {
        rtcInitIntersectArguments(&m_intersecting);
        rtcInitOccludedArguments(&m_occluding);
        m_intersecting.filter = m_occluding.filter = filter;
        m_intersecting.flags = m_occluding.flags = static_cast<RTCRayQueryFlags>(
            (coherent ? RTC_RAY_QUERY_FLAG_COHERENT : 0) | (filter ? RTC_RAY_QUERY_FLAG_INVOKE_ARGUMENT_FILTER : 0));
    }

    void intersect(RTCScene scene, RTCRayHit& ray) { rtcIntersect1(scene, &ray, &m_intersecting); }
    void intersect(RTCScene scene, const int* valid, RTCRayHit16& rays)
    {
        rtcIntersect16(valid, scene, &rays, &m_intersecting);
    }
    void occlude(RTCScene scene, RTCRay& ray) { rtcOccluded1(scene, &ray, &m_occluding); }
    void occlude(RTCScene scene, const int* valid, RTCRay16& rays) { rtcOccluded16(valid, scene, &rays, &m_occluding); }

private:
    RTCIntersectArguments m_intersecting;
    RTCOccludedArguments m_occluding;
#endif
};

} // namespace lampwright
