#include "render/formats/files.h"
#include "render/formats/project.h"
#include "render/scene/file_properties.h"
#include "render/scene/item_kinds.h"
#include "render/scene/limits.h"
#include "tests/support/paths.h"

#include <QTest>

using namespace lampwright;
using namespace lampwright::test;

/// A project of each format version, which every later release must open whole. Add to it; change nothing in it.
class VersionsTest : public QObject {
    Q_OBJECT

    const QString m_path = sourcePath("tests/model/everything.lamp");
    const QString m_secondPath = sourcePath("tests/model/everything-2.lamp");

    /// The rows that none of `owners` sets to other than the default, and the choices that none of them makes.
    template <typename Owner>
    static QStringList unusedBy(const std::vector<Owner>& owners)
    {
        QStringList unused;
        for (const Property<Owner>& property : propertiesOf<Owner>()) {
            std::vector<Value> values;
            for (const Owner& owner : owners)
                if (property.appliesTo(owner))
                    values.push_back(property.get(owner));
            const Value usual = property.get(Owner());
            if (std::ranges::count(values, usual) == std::ssize(values))
                unused << property.key;
            for (const QString& choice : property.choices)
                if (Value(choice) != usual && std::ranges::count(values, Value(choice)) == 0)
                    unused << property.key + ": " + choice;
        }
        return unused;
    }

private slots:
    void versionOneOpensWholeAndSavesTheSameBytesButItsVersion()
    {
        QByteArray original = readFile(m_path, limits::projectBytes);
        const LoadedScene loaded = readProject(m_path);
        QCOMPARE(loaded.warnings, QStringList());
        QCOMPARE(serializeProject(loaded.scene, m_path), original.replace(R"("version": 1,)", R"("version": 2,)"));
    }

    void versionTwoOpensWholeAndSavesTheSameBytes()
    {
        const LoadedScene loaded = readProject(m_secondPath);
        QCOMPARE(loaded.warnings, QStringList());
        QCOMPARE(serializeProject(loaded.scene, m_secondPath), readFile(m_secondPath, limits::projectBytes));
    }

    void versionTwoUsesEveryRow()
    {
        const Scene scene = readProject(m_secondPath).scene;
        const Room& room = scene.rooms.at(0);
        std::vector<Material> materials;
        materials.reserve(scene.objects.size());
        for (const Object& object : scene.objects)
            materials.push_back(object.material.value_or(Material()));
        QStringList unused =
            unusedBy<Scene>({scene}) + unusedBy<Ambient>({scene.ambient}) + unusedBy<Camera>({scene.camera}) +
            unusedBy(materials) + unusedBy<MeterTarget>({scene.meters.at(0).target, scene.meters.at(3).target}) +
            unusedBy(room.openings) + unusedBy<Reflectances>({room.reflectance}) + unusedBy<RoomTarget>({room.target}) +
            unusedBy<Haze>({scene.haze}) + unusedBy<MaterialChange>({scene.objects[1].materials.begin()->second});
        visitKinds([&](const auto& kind) { unused << unusedBy(scene.*kind.list); });
        unused.removeIf([](const QString& row) {
            return row.startsWith("use: ") || row.startsWith("finish: ") || row.startsWith("gel: ");
        });
        QCOMPARE(unused.join(", "), "");
    }

    void itCarriesEveryKindOfFile()
    {
        Scene scene = readProject(m_path).scene;
        QStringList carried;
        visitLinks(scene, [&](const FileLink& link) {
            if (link.bytes && !link.isMissing())
                carried << suffixOf(link.path) + (link.sideFiles ? " with side files" : "");
        });
        QCOMPARE(carried, QStringList({"gltf with side files", "ies", "pgm", "ldt"}));
    }
};

QTEST_GUILESS_MAIN(VersionsTest)
#include "versions_test.moc"
