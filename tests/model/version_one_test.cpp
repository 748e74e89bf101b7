#include "render/formats/files.h"
#include "render/formats/project.h"
#include "render/scene/file_properties.h"
#include "render/scene/limits.h"
#include "tests/support/paths.h"

#include <QTest>

using namespace lampwright;
using namespace lampwright::test;

/// everything.lamp is a version 1 project that every later release must open whole. Add to it; change nothing in it.
class VersionOneTest : public QObject {
    Q_OBJECT

    const QString m_path = sourcePath("tests/model/everything.lamp");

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
    void itOpensWholeAndSavesTheSameBytesButItsVersion()
    {
        QByteArray original = readFile(m_path, limits::projectBytes);
        const LoadedScene loaded = readProject(m_path);
        QCOMPARE(loaded.warnings, QStringList());
        QCOMPARE(serializeProject(loaded.scene, m_path), original.replace(R"("version": 1,)", R"("version": 2,)"));
    }

    void itUsesEveryRowOfItsVersion()
    {
        const Scene scene = readProject(m_path).scene;
        const QStringList unused = unusedBy<Scene>({scene}) + unusedBy<Ambient>({scene.ambient}) +
                                   unusedBy<Camera>({scene.camera}) + unusedBy(scene.objects) +
                                   unusedBy<Material>({scene.objects[0].material.value()}) + unusedBy(scene.lights) +
                                   unusedBy(scene.layouts) + unusedBy(scene.meters) +
                                   unusedBy<MeterTarget>({scene.meters[0].target}) + unusedBy(scene.cues);
        QCOMPARE(unused.join(", "),
                 "diffuseTransmission, diffuseTransmissionColor, shape, shape: disc, shape: tube, cri");
    }

    void theRowsOfVersionTwoComeBack()
    {
        Scene scene = readProject(m_path).scene;
        scene.objects[0].material->diffuseTransmission = 0.4;
        scene.objects[0].material->diffuseTransmissionColor = {1, 0.8, 0.5};
        for (const AreaShape shape : {AreaShape::Disc, AreaShape::Tube}) {
            scene.lights[3].shape = shape;
            const Scene again = parseProject(serializeProject(scene, m_path), m_path).scene;
            QVERIFY(again.lights[3].shape == shape && again.objects[0].material == scene.objects[0].material);
        }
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

QTEST_GUILESS_MAIN(VersionOneTest)
#include "version_one_test.moc"
