#include "render/formats/import.h"
#include "render/formats/links.h"
#include "render/formats/outside.h"
#include "render/scene/limits.h"
#include "render/scene/property.h"
#include "render/scene/validation.h"
#include "tests/model/sample_files.h"
#include "tests/support/paths.h"

#include <QRandomGenerator>
#include <QStringEncoder>

#include <csignal>
#include <sys/resource.h>

using namespace lampwright;
using namespace lampwright::test;

namespace {

/// A valid value that needs every digit, or nothing for a kind that other tests cover.
std::optional<Value> awkwardValue(const PropertyInfo& property, const Value& current, QRandomGenerator& random)
{
    const auto number = [&] {
        return glm::mix(std::max(property.range.min, -1e4), std::min(property.range.max, 1e4),
                        0.1 + random.bounded(0.8));
    };
    switch (property.kind) {
    case PropertyKind::Switch:
        return current != Value(true);
    case PropertyKind::Number:
        return number();
    case PropertyKind::Pair:
        return dvec2(number(), number());
    case PropertyKind::Counts:
        return dvec2(3, 7);
    case PropertyKind::Vector:
    case PropertyKind::Direction:
    case PropertyKind::Color:
        return dvec3(number(), number(), number());
    case PropertyKind::Date:
        return QString("2003-10-17");
    case PropertyKind::Text:
        return QString("Küche \"1\" \\ %1\n灯");
    default:
        return {};
    }
}

/// Calls `visit(pick)` for every kind of owner, where `pick(scene)` finds that owner in any copy of the scene.
template <typename Visit>
void forEachOwner(const Scene& scene, const Visit& visit)
{
    visit([](Scene& s) -> auto& { return s; });
    visit([](Scene& s) -> auto& { return s.ambient; });
    visit([](Scene& s) -> auto& { return s.haze; });
    visit([](Scene& s) -> auto& { return s.camera; });
    visit([](Scene& s) -> auto& { return *s.objects[0].material; });
    visit([](Scene& s) -> auto& { return s.meters[0]; });
    visit([](Scene& s) -> auto& { return s.meters[0].target; });
    visit([](Scene& s) -> auto& { return s.cues[0]; });
    for (size_t i = 0; i < scene.objects.size(); ++i)
        visit([i](Scene& s) -> auto& { return s.objects[i]; });
    for (size_t i = 0; i < scene.lights.size(); ++i)
        visit([i](Scene& s) -> auto& { return s.lights[i]; });
    for (size_t i = 0; i < scene.layouts.size(); ++i)
        visit([i](Scene& s) -> auto& { return s.layouts[i]; });
}

Scene reopened(const Scene& scene)
{
    const QString path = sourcePath("tests/model/copy.lamp");
    return parseProject(serializeProject(scene, path), path).scene;
}

} // namespace

class ProjectTest : public QObject {
    Q_OBJECT

    const QString m_everythingPath = sourcePath("tests/model/everything.lamp");

private slots:
    void everyPropertyComesBackExactly()
    {
        const Scene base = readProject(m_everythingPath).scene;
        QRandomGenerator random(1);
        forEachOwner(base, [&](const auto& pick) {
            Scene scene = base;
            auto& owner = pick(scene);
            for (const auto& property : propertiesOf<std::decay_t<decltype(owner)>>()) {
                const std::optional<Value> value = awkwardValue(property, property.get(owner), random);
                if (!value || !property.appliesTo(owner) || property.problemWith(*value))
                    continue;
                for (const Value& wanted : {*value, property.optional ? Value() : *value}) {
                    property.set(owner, wanted);
                    Scene copy = reopened(scene);
                    QVERIFY2(property.get(pick(copy)) == wanted, qPrintable(property.key));
                }
            }
        });
    }

    void everyChoiceComesBack()
    {
        Scene scene = sceneFrom(R"("objects": [{"shape": "box"}])");
        const Property<Object>* shape = findProperty(scene.objects[0], "shape");
        for (const QString& choice : shape->choices) {
            shape->set(scene.objects[0], choice);
            QCOMPARE(reopened(scene).objects[0].shape, scene.objects[0].shape);
        }
    }

    void everyNumberIsRefusedOutOfRange()
    {
        const Scene base = readProject(m_everythingPath).scene;
        QRandomGenerator random(1);
        forEachOwner(base, [&](const auto& pick) {
            Scene scene = base;
            for (const auto& property : propertiesOf<std::decay_t<decltype(pick(scene))>>()) {
                const Value form = awkwardValue(property, {}, random).value_or(Value());
                for (const double number : {property.range.min - 1, property.range.max + 1}) {
                    scene = base;
                    const Value bad = std::holds_alternative<double>(form)  ? Value(number)
                                      : std::holds_alternative<dvec2>(form) ? Value(dvec2(1, number))
                                      : std::holds_alternative<dvec3>(form) ? Value(dvec3(1, 1, number))
                                                                            : Value();
                    if (bad == Value() || !property.appliesTo(pick(scene)))
                        continue;
                    property.set(pick(scene), bad);
                    VERIFY_CONTAINS(problemWith(scene).value_or(""), '"' + property.key + "\" is");
                    VERIFY_CONTAINS(errorOf([&] { reopened(scene); }), '"' + property.key + "\" is");
                }
            }
        });
    }

    void absentKeysTakeTheirDefaults()
    {
        const Scene scene = sceneFrom(
            R"("objects": [{"shape": "box", "position": [100, 0, 0]}],)"
            R"("lights": [{"type": "spot"}, {"type": "spot", "name": "Spot"}, {"type": "area"}, {"type": "sun"}])");
        QCOMPARE(scene.lights[0].name, "Spot 2");
        QCOMPARE(scene.lights[0].intensity, 100);
        QCOMPARE(scene.lights[0].cone, 45);
        QCOMPARE(lumensOf(scene.lights[2]), 1000);
        QCOMPARE(scene.lights[3].illuminance, 1000);
        QCOMPARE(scene.camera.target, dvec3(100, 0, 0));
    }

    void errorsNameFilePlaceKeyAndValue_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("message");
        const auto row = [](const QByteArray& text, const char* message) {
            QTest::newRow(message) << text << QString(message);
        };
        row(projectText(R"("lights": [{"name": "Key", "type": "spot", "cone": 120}])"),
            R"(line 2: light "Key": "cone" is 120 but must be above 0 and at most 90)");
        row(projectText(R"("lights": [{"type": "laser"}])"), R"(light 1: "type" is "laser" but must be one of sun,)");
        row(projectText(R"("lights": [{"type": "sun", "direction": [0, 0, 0]}])"), R"("direction" is [0, 0, 0])");
        row(projectText(R"("lights": [{"type": "point", "position": [1, "2", 3]}])"), R"("position" is [1, "2", 3])");
        row(projectText(R"("lights": [{"type": "point", "enabled": []}])"), "must be true or false");
        row(projectText(R"("lights": [{"type": "point", "dimmer": 1e999}])"), "1e999");
        row(projectText(R"("lights": [{"type": "point", "dimmer": 1, "dimmer": 2}])"), R"("dimmer" is given twice)");
        row(projectText(R"("lights": [{"type": "sun", "name": "A"}, {"type": "sun", "name": "A"}])"), R"("name" "A")");
        row(projectText(R"("lights": [{}])"), R"(needs a "type")");
        row(projectText(R"("lights": [{"type": "luminaire"}])"), R"(needs a "profile")");
        row(projectText(R"("lights": {})"), "must be a list");
        row(projectText(R"("objects": [{}])"), R"("shape" or a "model")");
        row(projectText(R"("objects": [{"shape": "box", "material": 3}])"), R"("material" is 3)");
        row(projectText(R"("meters": [{"size": [1, 1], "points": [100000, 100000]}])"), "the limit is");
        row(projectText(R"("cues": [{"lights": {"Ghost": {}}}])"), R"(names "Ghost")");
        row(projectText(R"("lights": [{"type": "sun"},])"), "line 2, column");
        row(projectText("\"x\": " + QByteArray(100000, '[')), "levels of nesting");
        row(projectText("\"lights\": [" + QByteArray("{},").repeated(limits::lights) + "{}]"), "lights or more");
        row(R"({"format": "lampwright", "version": 3})", R"("version" is 3)");
        row("[]", "not a Lampwright project");
        row("{", "unexpected end of input");
        row("", "line 1, column 1");
    }

    void errorsNameFilePlaceKeyAndValue()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, message);
        const QString error = errorOf([&] { parseProject(text, "bad.lamp"); });
        QVERIFY(error.startsWith("bad.lamp: "));
        VERIFY_CONTAINS(error, message);
    }

    void unknownKeysAreNamedAndKeptAtEveryLevel()
    {
        QString text =
            R"("k0": @, "ambient": {"k1": @}, "camera": {"k2": @}, "lights": [{"type": "sun", "k3": @}],)"
            R"("objects": [{"shape": "box", "k4": @, "material": {"k5": @}}], "meters": [{"k6": @, "target": {"k7": @}}],)"
            R"("cues": [{"k8": @, "lights": {"Sun": {"k9": @}}}])";
        const QString value = R"({"z": [1.50, null, 12345678901234567890123], "a": "é"})";
        const LoadedScene loaded = parseProject(projectText(text.replace('@', value).toUtf8()), "a.lamp");
        for (int i = 0; i < 10; ++i) {
            VERIFY_CONTAINS(loaded.warnings.join('\n'), QString("\"k%1\"").arg(i));
            VERIFY_CONTAINS(serializeProject(loaded.scene, "a.lamp"), QString("\"k%1\": %2").arg(i).arg(value));
        }
    }

    void aKeyOfAnotherTypeGivesWayWhenTheTypeChanges()
    {
        Scene scene = sceneFrom(R"("lights": [{"type": "point", "cone": 200}])");
        VERIFY_CONTAINS(serializeProject(scene, "a.lamp"), "\"cone\": 200");
        scene.lights[0].type = LightType::Spot;
        QCOMPARE(reopened(scene).lights[0].cone, 45);
    }

    void textAsWindowsSavesItReadsTheSame()
    {
        const QString text = projectText("\"lights\": [\r\n{\"type\": \"sun\", \"name\": \"Süd\"}]");
        for (const auto encoding : {QStringConverter::Utf8, QStringConverter::Utf16LE, QStringConverter::Latin1}) {
            const QByteArray bytes = QStringEncoder(encoding, QStringConverter::Flag::WriteBom)(text);
            QCOMPARE(parseProject(bytes, "a.lamp").scene.lights[0].name, "Süd");
        }
    }

    void aFailedWriteLeavesTheOldFile()
    {
        const Scratch scratch;
        const QString path = scratch.write("a.lamp", "old");
        const Scene scene = readProject(m_everythingPath).scene;
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit tiny{100, usual.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &tiny);
        const QString error = errorOf([&] { writeProject(scene, path); });
        setrlimit(RLIMIT_FSIZE, &usual);
        VERIFY_CONTAINS(error, "a.lamp was not saved");
        QCOMPARE(scratch.read("a.lamp"), "old");
        QCOMPARE(QFileInfo(path).dir().entryList(QDir::Files), QStringList{"a.lamp"});
    }

    void profilesAndGobosTravelInTheProject()
    {
        const Scratch scratch;
        Scene scene = sceneFrom(R"("lights": [{"type": "spot"}, {"type": "point"}, {"type": "point"}])");
        scene.lights[0].gobo = linkImage(scratch.write("source/red.png", pngOf(Qt::red)));
        scene.lights[1].type = scene.lights[2].type = LightType::Luminaire;
        scene.lights[1].profile = linkProfile(scratch.write("source/a.ies", evenIes()));
        scene.lights[2].profile = linkProfile(scratch.write("source/a.ies", iesText({0, 180}, {0}, {200, 200})));
        writeProject(scene, scratch.path("here/a.lamp"));
        QVERIFY(QDir(scratch.path("source")).removeRecursively());
        QVERIFY(QFile::rename(scratch.path("here/a.lamp"), scratch.path("far/away/a.lamp")));

        const LoadedScene moved = readProject(scratch.path("far/away/a.lamp"));
        QCOMPARE(moved.warnings, QStringList());
        QCOMPARE(moved.scene.lights[0].gobo.image->pixelColor(0, 0), QColor(Qt::red));
        QCOMPARE(lumensOf(moved.scene.lights[1]), 400 * pi);
        QCOMPARE(lumensOf(moved.scene.lights[2]), 800 * pi);
    }

    void aMissingModelIsNamedKeptAndFoundAgain()
    {
        const Scratch scratch;
        const LoadedScene loaded =
            readProject(scratch.write("größe/a.lamp", projectText(R"("objects": [{"model": "m\\b.gltf"}])")));
        QVERIFY(loaded.scene.objects[0].model.isMissing());
        VERIFY_CONTAINS(loaded.warnings.value(0), "m/b.gltf");
        writeProject(loaded.scene, scratch.path("other/b.lamp"));
        VERIFY_CONTAINS(scratch.read("other/b.lamp"), R"("model": "../größe/m/b.gltf")");
        scratch.write("größe/m/b.gltf", squareGltf());
        QCOMPARE(triangleCount(partsOf(readProject(scratch.path("other/b.lamp")).scene.objects)), 2);
    }

    void anEmbeddedModelBringsItsSideFiles()
    {
        const Scratch scratch;
        scratch.write("m/a b.bin", squareBuffer());
        scratch.write("m/maps/red.png", pngOf(Qt::red));
        const QString model = scratch.write(
            "m/a.gltf", squareGltf(R"("buffers": [{"byteLength": 60, "uri": "a%20b.bin"}],)"
                                   R"("materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],)"
                                   R"("textures": [{"source": 0}], "images": [{"uri": "maps/red.png"}])"));
        writeProject(withModelsEmbedded(openScene(model).scene).scene, scratch.path("a.lamp"));
        QVERIFY(QDir(scratch.path("m")).removeRecursively());
        const Scene scene = readProject(scratch.path("a.lamp")).scene;
        QCOMPARE(partsOf(scene.objects).at(0).material->colorTexture.image->pixelColor(0, 0), QColor(Qt::red));
        QCOMPARE(serializeProject(scene, scratch.path("a.lamp")), scratch.read("a.lamp"));
    }

    void aProjectCannotPullUnrelatedFilesIntoItself()
    {
        const Scratch scratch;
        scratch.write("private/photo.png", pngOf(Qt::red));
        scratch.write("sent/.hidden/photo.png", pngOf(Qt::red));
        scratch.write("sent/diary.txt", "secret");
        QVERIFY(QFile::link(scratch.path("private/photo.png"), scratch.path("sent/link.png")));
        const QString path = scratch.write(
            "sent/a.lamp",
            projectText(R"("lights": [)"
                        R"({"type": "spot", "gobo": "../private/photo.png"}, {"type": "spot", "gobo": "link.png"},)"
                        R"({"type": "spot", "gobo": ".hidden/photo.png"}, {"type": "spot", "gobo": "diary.txt"},)"
                        R"({"type": "luminaire", "profile": "diary.txt"}])"));
        const LoadedScene loaded = readProject(path);
        QCOMPARE(loaded.warnings.size(), 2);
        QCOMPARE(outsideFiles(loaded.scene, Taking::All).size(), 2);
        QVERIFY(loaded.scene.lights[0].gobo.image);
        QVERIFY(!serializeProject(loaded.scene, path).contains("\"files\""));
    }

    void theBuiltInSamplesOpenCleanly()
    {
        const QFileInfoList samples = QDir(":/samples").entryInfoList({"*.lamp"});
        QVERIFY(!samples.isEmpty());
        for (const QFileInfo& sample : samples)
            QCOMPARE(readProject(sample.filePath()).warnings, QStringList());
    }

    void aDrawingShowsNoOtherFile()
    {
        const Scratch scratch;
        const QByteArray picture =
            "<image width='2' height='2' xlink:href='" + scratch.write("private.png", pngOf(Qt::red)).toUtf8() + "'/>";
        const auto goboOf = [&](const QString& name, const QByteArray& content) {
            scratch.write(name, "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' "
                                "width='2' height='2'>" +
                                    content + "</svg>");
            const QByteArray lights = R"("lights": [{"type": "spot", "gobo": "NAME"}])";
            return parseProject(projectText(QByteArray(lights).replace("NAME", name.toUtf8())),
                                scratch.path("sent.lamp"))
                .scene.lights[0]
                .gobo;
        };
        for (const char* name : {"gobo.svg", "gobo.svgz", "disguised.png"})
            QVERIFY2(goboOf(name, picture).isMissing(), name);
        const FileLink plain = goboOf("plain.svg", "<rect width='2' height='2' fill='blue'/>");
        QVERIFY(plain.image);
        QCOMPARE(plain.image->pixelColor(1, 1), QColor(Qt::blue));
    }
};

QTEST_GUILESS_MAIN(ProjectTest)
#include "project_test.moc"
