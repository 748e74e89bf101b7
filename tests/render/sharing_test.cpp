#include "render/raster/core_format.h"
#include "render/scene/error.h"
#include "tests/render/stage.h"

#include <QGuiApplication>
#include <QTest>

using namespace lampwright;
using namespace lampwright::test;

namespace {

/// As a window gets it, through a context of its own. Null once its engine has gone.
QImage seenByWindow(const Frame& frame)
{
    const auto surface = makeOffscreenSurface();
    QOpenGLContext context;
    context.setShareContext(QOpenGLContext::globalShareContext());
    context.create();
    context.makeCurrent(surface.get());
    QOpenGLFunctions_4_1_Core functions;
    functions.initializeOpenGLFunctions();
    QImage image;
    frame.shared->use([&](GLuint texture, const ivec2& size) {
        image = QImage(size.x, size.y, QImage::Format_RGBX8888);
        functions.glBindTexture(GL_TEXTURE_2D, texture);
        functions.glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, image.bits());
    });
    return image;
}

} // namespace

/// Frames that stay on the graphics card.
class SharingTest : public QObject {
    Q_OBJECT

private slots:
    void aFrameStaysAsItWasWhileLaterOnesAreDrawn()
    {
        std::optional<Stage> stage;
        try {
            stage.emplace();
        } catch (const Error&) {
            QSKIP("there is no Zink driver");
        }
        FrameRequest request{.scene = floorScene({sunLight({0, -1, 0}, 1000)}), .size = {64, 48}};
        request.scene.camera = {.position = {0, 1, 0.1}, .exposure = 8};
        stage->draw(request, FrameQuality::Draft);
        const Frame lit = stage->renderer().frame();
        if (!lit.shared)
            QSKIP("this driver's frames are copied");
        QVERIFY(lit.image.isNull());
        const QImage expected = stage->renderer().still().image;
        QVERIFY(expected.pixelColor(32, 24).value() > 100);

        request.scene.lights[0].enabled = false;
        Frame dark;
        for (int i = 0; i < 4; ++i) {
            stage->draw(request, FrameQuality::Draft);
            dark = stage->renderer().frame();
        }
        QCOMPARE(seenByWindow(dark).pixelColor(32, 24), QColor(Qt::black));
        QCOMPARE(seenByWindow(lit), expected);
        stage.reset();
        QVERIFY(seenByWindow(lit).isNull());
    }
};

int main(int count, char** arguments)
{
    // llvmpipe's frames are copied, so without a graphics card Mesa's Zink stands in for one.
    if (!QFile::exists("/dev/dri") && !QFile::exists("/dev/nvidia0")) {
        qputenv("LIBGL_ALWAYS_SOFTWARE", "1");
        qputenv("GALLIUM_DRIVER", "zink");
    }
    QSurfaceFormat::setDefaultFormat(coreFormat());
    QGuiApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
    const QGuiApplication application(count, arguments);
    SharingTest test;
    return QTest::qExec(&test, count, arguments);
}

#include "sharing_test.moc"
