#include "render/design/fitting.h"
#include "render/design/hanging.h"
#include "render/design/placing.h"
#include "render/design/room_fill.h"
#include "render/formats/links.h"
#include "tests/support/compare.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch.h"

using namespace lampwright;
using namespace lampwright::test;

/// Where fixtures end up under a ceiling at 3 m.
class HangingTest : public QObject {
    Q_OBJECT

    static constexpr double halfwayDownABatten = 3 - 0.065 / 2;

    Scratch m_scratch;
    const Scene m_room{.objects = {matte(Shape::Box, {6, 3, 4}, {0, 1.5, 0}, 0.5)}};
    const SurfaceFinder m_surfaces{m_room.objects};
    const Pick m_floor{.faceNormal = {0, 1, 0}};
    const Pick m_ceiling{.position = {0, 3, 0}, .faceNormal = {0, -1, 0}};

    /// 1.2 m long, and 1000 cd every way.
    FileLink batten(const QByteArray& height)
    {
        return linkProfile(m_scratch.write(height + ".ies", "IESNA:LM-63-2002\nTILT=NONE\n1 -1 1 2 1 1 2 0.06 1.2 " +
                                                                height + "\n1 1 20\n0 180\n0\n1000 1000\n"));
    }

    Light droppedOn(const Pick& place, const FileLink& profile) const
    {
        return luminaireFor(m_room, m_surfaces, profile, place, 6);
    }

private slots:
    void aDroppedLuminaireHangsByItsHeight()
    {
        for (const Pick& place : {m_floor, m_ceiling, Pick{.position = {3, 1, 0}, .faceNormal = {-1, 0, 0}}}) {
            VERIFY_NEAR(droppedOn(place, batten("0.065")).position.y, halfwayDownABatten, 1e-4);
            VERIFY_NEAR(droppedOn(place, batten("0")).position.y, 2.998, 1e-4);
        }
    }

    void aSwapKeepsItOnTheCeiling()
    {
        Scene scene = m_room;
        scene.lights = {droppedOn(m_floor, batten("0")), pointLight({1, 2, 0}, 100)};
        const std::vector<Id> both{scene.lights[0].id, scene.lights[1].id};
        swapLuminaires(scene, m_surfaces, both, batten("0.065"));
        VERIFY_NEAR(scene.lights[0].position.y, halfwayDownABatten, 1e-4);
        swapLuminaires(scene, m_surfaces, both, batten("0"));
        VERIFY_NEAR(scene.lights[0].position.y, 2.998, 1e-4);
        QVERIFY(scene.lights[1].position == dvec3(1, 2, 0));
    }

    void aFilledRoomHangsThemByTheirHeight()
    {
        Scene scene = m_room;
        Room& room = scene.rooms.emplace_back(roomFrom(roomAt(m_room, m_surfaces, m_floor).value()));
        room.target.lux = 500;
        const std::vector<Light> lights = fillRooms(scene, {{room.id}, luminaireOf(batten("0.065"))}).scene.lights;
        QVERIFY(lights.size() > 1);
        for (const Light& light : lights)
            VERIFY_NEAR(light.position.y, halfwayDownABatten, 1e-4);
    }

    void aTubeLiesAgainstTheCeiling()
    {
        Light tube = areaLight({0, 1, 0}, {1, 0, 0}, {1.2, 0.04}, 1000);
        tube.shape = AreaShape::Tube;
        tube = mountedOn(tube, m_ceiling);
        VERIFY_NEAR(tube.position.y, 3 - 0.002 - 0.02, 1e-9);
        QCOMPARE(tube.across->y, 0);
    }
};

QTEST_GUILESS_MAIN(HangingTest)
#include "hanging_test.moc"
