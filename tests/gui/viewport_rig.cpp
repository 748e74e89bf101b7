#include "tests/gui/viewport_rig.h"

#include <QWindow>

namespace lampwright::test {

Scene ballOnFloor()
{
    Object floor;
    floor.name = "Floor";
    floor.shape = Shape::Plane;
    floor.size = {10, 1, 10};
    Object ball;
    ball.name = "Ball";
    ball.shape = Shape::Sphere;
    ball.position = {0, 0.5, 0};
    Scene scene;
    scene.objects = {floor, ball};
    scene.camera = {.position = {3, 4, 7}, .target = {0, 1, 0}, .exposure = 6};
    return scene;
}

Light lightNamed(const QString& name, LightType type, const dvec3& position)
{
    Light light;
    light.name = name;
    light.type = type;
    light.position = type == LightType::Sun ? dvec3(0) : position;
    if (type != LightType::Point)
        light.direction = -position;
    light.intensity = 1000;
    light.cone = 20;
    return light;
}

ViewportRig::ViewportRig(Scene scene)
{
    document.reset(std::move(scene));
    view.resize(640, 480);
    view.show();
    view.activateWindow();
    if (!QTest::qWaitForWindowActive(&view) || !settle())
        qFatal("The viewport shows no picture.");
}

bool ViewportRig::settle()
{
    return QTest::qWaitFor([this] { return view.isSettled(); }, 60'000);
}

QPoint ViewportRig::pixelOf(const dvec3& point) const
{
    const ivec2 pixel(floor(view.toolContext().projection.pixelOf(point).value()));
    return {pixel.x, pixel.y};
}

Pick ViewportRig::surfaceAt(const QPoint& pixel) const
{
    return view.toolContext().surfaceAt({pixel.x() + 0.5, pixel.y() + 0.5}).value();
}

dvec3 ViewportRig::onHandle(const QString& name, double fraction) const
{
    for (const auto handlesOf : {shapingHandles, moveHandles, rotateHandles, scaleHandles}) {
        for (const Handle& handle : handlesOf(view.toolContext())) {
            if (handle.name != name)
                continue;
            const Path& path = handle.path;
            if (handle.look == Handle::Look::Pad)
                return (path[0] + path[2]) / 2.0;
            const double index = fraction * static_cast<double>(path.size() - 1);
            return mix(path[static_cast<size_t>(index)], path[static_cast<size_t>(std::ceil(index))],
                       glm::fract(index));
        }
    }
    qFatal("There is no handle \"%s\".", qPrintable(name));
}

void ViewportRig::hover(const QPoint& pixel, Qt::KeyboardModifiers modifiers)
{
    m_pixel = pixel;
    QTest::mouseEvent(QTest::MouseMove, view.windowHandle(), Qt::NoButton, modifiers, pixel);
}

void ViewportRig::press(const QPoint& pixel, Qt::KeyboardModifiers modifiers, Qt::MouseButton button)
{
    hover(pixel, modifiers);
    QTest::mousePress(view.windowHandle(), button, modifiers, pixel);
}

void ViewportRig::release(Qt::KeyboardModifiers modifiers, Qt::MouseButton button)
{
    QTest::mouseRelease(view.windowHandle(), button, modifiers, m_pixel);
}

void ViewportRig::click(const QPoint& pixel, Qt::KeyboardModifiers modifiers)
{
    press(pixel, modifiers);
    release(modifiers);
}

void ViewportRig::drag(const QPoint& from, const QPoint& to, Qt::KeyboardModifiers modifiers, Qt::MouseButton button)
{
    press(from, modifiers, button);
    for (int step = 1; step <= 4; ++step)
        hover(from + (to - from) * step / 4, modifiers);
    release(modifiers, button);
}

void ViewportRig::dragHandle(const QString& name, const dvec3& travel, Qt::KeyboardModifiers modifiers)
{
    const dvec3 grip = onHandle(name);
    drag(pixelOf(grip), pixelOf(grip + travel), modifiers);
}

void ViewportRig::wheel(const QPoint& pixel, int notches)
{
    for (int i = 0; i < std::abs(notches); ++i) {
        QWheelEvent event(pixel, view.mapToGlobal(pixel), {}, {0, notches < 0 ? -120 : 120}, {}, {}, Qt::NoScrollPhase,
                          false);
        QCoreApplication::sendEvent(view.windowHandle(), &event);
    }
}

void ViewportRig::key(Qt::Key key, Qt::KeyboardModifiers modifiers)
{
    QTest::keyClick(view.windowHandle(), key, modifiers);
}

double degreesBetween(const dvec3& a, const dvec3& b)
{
    return glm::degrees(std::atan2(length(cross(a, b)), dot(a, b)));
}

} // namespace lampwright::test
