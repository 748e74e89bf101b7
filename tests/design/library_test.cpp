#include "render/design/hanging.h"
#include "render/design/new_items.h"
#include "render/design/room_check.h"
#include "render/formats/links.h"
#include "render/scene/photometry.h"
#include "render/scene/surfaces.h"
#include "tests/support/compare.h"
#include "tests/support/paths.h"

#include <QDirIterator>

using namespace lampwright;
using namespace lampwright::test;

class LibraryTest : public QObject {
    Q_OBJECT

    static FileLink fixture(const QString& name)
    {
        return linkProfile(sourcePath("resources/luminaires/ceiling/" + name + ".ies"));
    }

    /// An L of 70 m², 2.8 m high, with 16 of these.
    static Scene officeWith(const QString& name)
    {
        Scene scene;
        Room& room = scene.rooms.emplace_back();
        room.outline = {{0, 0}, {9, 0}, {9, 5}, {5, 5}, {5, 10}, {0, 10}};
        room.use = "office";
        const Light light = luminaireFor(scene, SurfaceFinder(surfacesOf(scene)), fixture(name),
                                         {.position = {1, 0, 1}, .faceNormal = {0, 1, 0}}, 6);
        addLayout(
            scene,
            {.shape = LayoutShape::Grid, .position = {4.5, light.position.y, 5}, .counts = {5, 4}, .pitch = {1.8, 2.5}},
            light, [&](const dvec3& place) { return encloses(room.outline, onPlan(place)); });
        return scene;
    }

private slots:
    void everyFixtureStatesItsPowerAndColour()
    {
        int count = 0;
        QDirIterator files(sourcePath("resources/luminaires"), {"*.ies"}, QDir::Files, QDirIterator::Subdirectories);
        for (; files.hasNext(); ++count) {
            const Photometry file = *linkProfile(files.next()).photometry;
            QVERIFY2(file.watts > 0 && file.temperature >= 2700 && file.cri >= 70, qPrintable(files.fileName()));
        }
        QCOMPARE(count, 12);
    }

    void theOfficeFixturesPassAsAnOffice()
    {
        for (const QString name : {"office-panel", "pendant"})
            QVERIFY2(verdictOf(checkRooms(officeWith(name)).at(0)) == Verdict::Pass, qPrintable(name));
    }

    void aSwapToPendantsAndBackMovesTheLayout()
    {
        Scene scene = officeWith("office-panel");
        const SurfaceFinder surfaces(surfacesOf(scene));
        scene.lights.push_back(usualPanel());
        scene.lights[3].dimmer = 0.5;
        const auto swapAllFor = [&](const QString& name) {
            const Scene before = scene;
            swapLuminaires(scene, surfaces, lightsLike(scene, {scene.lights[0].id}), fixture(name));
            followLights(scene, before);
        };
        swapAllFor("pendant");
        QCOMPARE(std::ranges::count(scene.lights, Fixing::Pendant, &Light::mount), 16);
        VERIFY_NEAR(scene.layouts[0].position.y, 2.3, 1e-4);
        QVERIFY(scene.lights[3].name.startsWith("Pendant") && scene.lights[3].dimmer == 0.5);
        swapAllFor("downlight");
        QCOMPARE(std::ranges::count(scene.lights, Fixing::Recessed, &Light::mount), 16);
        VERIFY_NEAR(scene.lights[7].position.y, 2.798, 1e-4);
        QCOMPARE(lumensOf(scene.lights.back()), 3600.0);
    }
};

QTEST_GUILESS_MAIN(LibraryTest)
#include "library_test.moc"
