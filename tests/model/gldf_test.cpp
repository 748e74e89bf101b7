#include "render/formats/links.h"
#include "render/formats/profiles/profile.h"
#include "render/formats/zip.h"
#include "tests/model/sample_files.h"
#include "tests/support/gldf_sample.h"
#include "tests/support/paths.h"

#include <QRandomGenerator>
#include <QStringEncoder>

using namespace lampwright;
using namespace lampwright::test;

namespace {

Photometry read(const GldfSample& sample, const QString& variant = {})
{
    return parseProfile(sample.zipped(), "a.gldf", variant);
}

QString errorIn(const QByteArray& bytes, const QString& name, const QString& variant = {})
{
    return errorOf([&] { parseProfile(bytes, name, variant); });
}

QString gapsOf(const Photometry& table)
{
    QString text;
    for (const Gap& gap : table.gaps)
        text += gap.what;
    return text;
}

/// Bytes that do not compress, as those of a photograph.
QByteArray noise(int size)
{
    QList<quint32> words(size / 4);
    QRandomGenerator(size).fillRange(words.data(), words.size());
    return {reinterpret_cast<const char*>(words.data()), size};
}

/// A light emitting object of 0.1 × 0.5 m.
QByteArray emittingObject(const char* name, const char* position, const char* rotation = "")
{
    return QString(R"(<LightEmittingObject partName="%1"><Position %2/><Rotation %3/>)"
                   R"(<Rectangle sizeX="0.1" sizeY="0.5"/></LightEmittingObject>)")
        .arg(name, position, rotation)
        .toUtf8();
}

/// One variant, with 2000 lm at the object "a" of an L3D model, and the emitter `second` at "b".
GldfSample modelled(const QByteArray& objects, const QString& second)
{
    GldfSample sample = haloSample();
    sample.fileList += R"(<File id="l3d" contentType="geo/l3d" type="localFileName">body.l3d</File>)";
    sample.geometries = R"(<ModelGeometry id="body"><GeometryFileReference fileId="l3d"/></ModelGeometry>)";
    sample.files["geo/body.l3d"] =
        zipOf({{"structure.xml", R"(<Luminaire><Structure><Geometry><Position z="-0.2"/><LightEmittingObjects>)" +
                                     objects + "</LightEmittingObjects></Geometry></Structure></Luminaire>"},
               {"body/body.obj", noise(100'000)}});
    const QString reference = R"(<EmitterReference emitterId="%1" targetModelType="%3">)"
                              "<EmitterObjectExternalName>%2</EmitterObjectExternalName></EmitterReference>";
    sample.variants.clear();
    sample.addVariant("Pair", R"(<ModelGeometryReference geometryId="body">)" + reference.arg("cool", "other", "r3d") +
                                  reference.arg("warm", "a", "l3d") + reference.arg(second, "b", "l3d") +
                                  "</ModelGeometryReference>");
    return sample;
}

Scene sceneWith(const QList<FileLink>& profiles)
{
    Scene scene =
        sceneFrom("\"lights\": [" +
                  QByteArrayList(profiles.size(), R"({"type": "luminaire", "profile": "gone.ies"})").join(',') + ']');
    for (qsizetype i = 0; i < profiles.size(); ++i)
        scene.lights[i].profile = profiles[i];
    return scene;
}

} // namespace

/// The sample's table has 100 cd for each 1000 lm of its lamps, over the lower half of the sphere.
class GldfTest : public QObject {
    Q_OBJECT

private slots:
    void aVariantsFiguresOverrideThoseOfItsTable()
    {
        const Photometry warm = read(haloSample());
        QCOMPARE(warm.variants, QStringList({"Halo warm", "Halo cool #2"}));
        QCOMPARE(warm.candelaAt(30, 40), 200.0);
        QCOMPARE(warm.flux, 2 * pi * 200);
        QCOMPARE(dvec3(warm.watts, warm.temperature, warm.cri), dvec3(20, 2700, 90));
        QCOMPARE(warm.maker, "Müller & Co");
        QVERIFY(warm.isRound && warm.size == dvec2(0.08) && warm.gaps.empty());
        const Photometry cool = read(haloSample(), "halo COOL #2");
        QCOMPARE(cool.peak(), 500.0);
        QCOMPARE(dvec3(cool.watts, cool.temperature, cool.cri), dvec3(40, 5000, 70));
        VERIFY_CONTAINS(errorIn(haloSample().zipped(), "a.gldf", "Halo"),
                        R"(a.gldf: it has no variant "Halo"; choose from "Halo warm", "Halo cool #2")");
    }

    void whatTheProductLeavesUnsaidComesFromItsTable()
    {
        const Photometry bare = read({});
        QCOMPARE(bare.peak(), 100.0);
        QCOMPARE(dvec3(bare.watts, bare.temperature, bare.cri), dvec3(10, 3000, 80));
        QCOMPARE(bare.product, "Halo");
        QVERIFY(bare.variants.isEmpty() && bare.gaps.empty());
    }

    void iesScalesByItsLampsOrElseByItsWholeFlux()
    {
        GldfSample sample = haloSample();
        sample.fileList.replace("eulumdat", "ies").replace("even.ldt", "even.IES");
        sample.files = {{"ldc/even.IES", iesText({0, 90}, {0}, {100, 100}, 1, {4000, 1, 1, 1})}};
        QCOMPARE(read(sample).peak(), 50.0);
        sample.files = {{"ldc/even.IES", iesText({0, 90}, {0}, {100, 100})}};
        QCOMPARE(read(sample).flux, 2000.0);
    }

    void interchangeableLampsAreAlternativesAndEmergencyOnesAreDark()
    {
        GldfSample sample;
        sample.sources =
            R"(<ChangeableLightSource id="tube"><Name><Locale>T5</Locale></Name>)"
            "<RatedInputPower>28</RatedInputPower><RatedLuminousFlux>2600</RatedLuminousFlux></ChangeableLightSource>";
        QString modes;
        for (const auto& [count, behaviour] : {std::pair(1, "EmergencyOnly"), {2, "Combined"}, {3, "None"}}) {
            sample.equipments += QString(R"(<Equipment id="e%1"><LightSourceReference changeableLightSourceId="tube" )"
                                         R"(lightSourceCount="%1"/><RatedInputPower>%2</RatedInputPower></Equipment>)")
                                     .arg(count)
                                     .arg(31 * count)
                                     .toUtf8();
            modes +=
                QString(R"(<ChangeableLightEmitter emergencyBehaviour="%1"><PhotometryReference photometryId="even"/>)"
                        R"(<EquipmentReference equipmentId="e%2"/></ChangeableLightEmitter>)")
                    .arg(behaviour)
                    .arg(count);
        }
        sample.emitters = R"(<Emitter id="e">)" + modes.toUtf8() + "</Emitter>";
        sample.addVariant("Batten", R"(<EmitterReference emitterId="e"/>)");
        QCOMPARE(read(sample).variants, QStringList({"Batten", "Batten (T5, 93 W)"}));
        QCOMPARE(read(sample).peak(), 520.0);
        QCOMPARE(read(sample).watts, 62.0);
        QCOMPARE(read(sample, "Batten (T5, 93 W)").peak(), 780.0);

        sample.files["ldc/even.ldt"] = evenLdt("-1|LED|1000|||10");
        QCOMPARE(read(sample).peak(), 100.0);
        VERIFY_CONTAINS(gapsOf(read(sample)), "absolute, at 628 lm, so it is not scaled to its lamps' rated 5200 lm");
    }

    void channelsAddUpAndSaySo()
    {
        const QByteArray channel =
            R"(<Channel><PhotometryReference photometryId="even"/><RatedLuminousFlux>1500</RatedLuminousFlux></Channel>)";
        const Photometry table =
            read({.sources = R"(<MultiChannelLightSource id="s"><RatedInputPower>30</RatedInputPower><Channels>)" +
                             channel.repeated(2) + "</Channels></MultiChannelLightSource>",
                  .emitters = R"(<Emitter id="e"><MultiChannelLightEmitter><LightSourceReference )"
                              R"(multiChannelLightSourceId="s"/></MultiChannelLightEmitter></Emitter>)"});
        QCOMPARE(table.peak(), 300.0);
        QCOMPARE(table.watts, 30.0);
        VERIFY_CONTAINS(gapsOf(table), "2 colour channels are all taken at full");
    }

    void aSimpleGeometryGivesTheOpeningAndAPendantItsDrop()
    {
        GldfSample sample = haloSample();
        sample.geometries = R"(<SimpleGeometry id="g"><Cuboid><Height>60</Height></Cuboid><RectangularEmitter>)"
                            "<Width>100</Width><Length>1200</Length></RectangularEmitter></SimpleGeometry>";
        sample.addVariant("Long", R"(<SimpleGeometryReference geometryId="g" emitterId="warm"/>)");
        sample.variants.replace(
            "<Geometry>", R"(<Mountings><Ceiling><Pendant pendantLength="500"/></Ceiling></Mountings><Geometry>)");
        const Photometry table = read(sample, "Long");
        QVERIFY(!table.isRound && table.size == dvec2(0.1, 1.2));
        QCOMPARE(table.drop, 0.56);
        QCOMPARE(table.product, "Halo, Long");
    }

    void emittersShineTheWayThatTheModelTurnsThem()
    {
        const Photometry table =
            read(modelled(emittingObject("a", "") + emittingObject("b", R"(z="0.04")", R"(y="180")"), "cool"));
        QCOMPARE(table.flux, 2 * pi * 700);
        // Each table's edge at the horizon is blurred over one degree.
        VERIFY_WITHIN_PERCENT(table.candelaAt(10, 30), 200, 1);
        VERIFY_WITHIN_PERCENT(table.candelaAt(10, 150), 500, 1);
        QCOMPARE(table.size, dvec2(0.1, 0.5));
        QCOMPARE(table.drop, 0.18);
        QCOMPARE(dvec3(table.watts, table.temperature, table.cri),
                 dvec3(60, std::round(7 / (2 / 2700.0 + 5 / 5000.0)), 70));
        QCOMPARE(gapsOf(table), "");
    }

    void emittersThatStandApartOrNowhereLeaveAGap()
    {
        const Photometry row = read(modelled(emittingObject("a", "") + emittingObject("b", R"(y="0.5")"), "warm"));
        QVERIFY(row.gaps.empty() && row.size == dvec2(0.1, 1));
        QCOMPARE(row.peak(), 400.0);
        GldfSample apart = modelled(emittingObject("a", "") + emittingObject("b", R"(x="0.8")"), "warm");
        VERIFY_CONTAINS(gapsOf(read(apart)), "Its 2 emitters lie up to 0.80 m apart");
        apart.files["geo/body.l3d"] = "not a zip";
        VERIFY_CONTAINS(gapsOf(read(apart)), "No L3D model says where its 2 emitters sit");
    }

    void anEmittersRotationTurnsItsTable()
    {
        GldfSample sample;
        sample.addEmitter("wall", 1000, 10, 3000, 80, "<Rotation><X>0</X><Y>-90</Y><Z>0</Z><G0>0</G0></Rotation>");
        const Photometry table = read(sample); // Right-handed about Y, −90° takes −Z to +X, which is C0.
        VERIFY_WITHIN_PERCENT(table.candelaAt(0, 150), 100, 1);
        QCOMPARE(table.candelaAt(180, 30), 0.0);
        QCOMPARE(gapsOf(table), "");
        sample.emitters.replace("<Z>0", "<Z>90");
        VERIFY_CONTAINS(gapsOf(read(sample)), "more than one way");
    }

    void productsAsPeopleSaveThemReadTheSame()
    {
        GldfSample sample = haloSample();
        sample.fileList.replace("even.ldt", "Größe.ldt");
        const QString xml = QString::fromUtf8(sample.productXml()).replace(">2000<", ">\n 2000,0 <");
        const QByteArray utf16 = QStringEncoder(QStringEncoder::Utf16, QStringEncoder::Flag::WriteBom)(xml);
        for (const QByteArray& text : {QByteArray("\xEF\xBB\xBF\r\n" + xml.toUtf8()), xml.toLatin1(), utf16}) {
            // Decomposed as on macOS, with Windows' slashes, and as another code page garbles it.
            for (const char* name : {"ldc/Gro\u0308ße.ldt", "LDC\\GRÖßE.LDT", "Größe.ldt", "ldc/Gr÷▀e.ldt"}) {
                const QByteArray zip = zipOf({{"Halo/Product.XML", text}, {QString("Halo/") + name, evenLdt()}});
                const Photometry table = parseProfile(zip, "a.GLDF", "Halo warm");
                QCOMPARE(table.peak(), 200.0);
                QCOMPARE(table.maker, "Müller & Co");
            }
        }
    }

    void badProductsNameTheCause()
    {
        const auto error = [](const char* from, const char* to) {
            return errorIn(
                zipOf({{"product.xml", haloSample().productXml().replace(from, to)}, {"ldc/even.ldt", evenLdt()}}),
                "a.gldf");
        };
        VERIFY_CONTAINS(error(R"(localFileName">)", R"(url">https://maker.example/)"),
                        "at https://maker.example/even.ldt, and Lampwright follows no address");
        VERIFY_CONTAINS(error("even.ldt", "gone.ldt"),
                        R"(variant "Halo warm": its photometry gone.ldt is not in the file)");
        VERIFY_CONTAINS(error("ldc/eulumdat", "ldc/iesxml"), "IES TM-33");
        VERIFY_CONTAINS(error(">2000<", ">lots<"), R"(RatedLuminousFlux is "lots")");
        VERIFY_CONTAINS(error(R"(emitterId="warm")", R"(emitterId="hot")"),
                        R"("hot", which is not among its Emitters)");
        VERIFY_CONTAINS(error("<FixedLightEmitter>", R"(<FixedLightEmitter emergencyBehaviour="EmergencyOnly">)"),
                        "emergency lighting");
        VERIFY_CONTAINS(error("</Files>", ""), "product.xml: line ");
        VERIFY_CONTAINS(error("<Root>", R"(<!DOCTYPE Root [<!ENTITY a "b">]><Root>)"), "entities");
        VERIFY_CONTAINS(error("<Files>", QByteArray("<a>").repeated(100)), "levels of XML");
        VERIFY_CONTAINS(errorIn(haloSample().productXml(), "a.gldf"), "not a zip archive");
        VERIFY_CONTAINS(errorIn(haloSample().zipped().chopped(30), "a.gldf"), "damaged or cut short");
    }

    void aMakersZipOpens()
    {
        const FileLink link = linkProfile(sourcePath("tests/data/cases/files/maker.zip"));
        VERIFY_WITHIN_PERCENT(link.photometry->flux, 1000 * pi, 0.5);
        QCOMPARE(link.photometry->watts, 10.0);
    }

    void aZipOffersEveryLuminaireInIt()
    {
        const Scratch scratch;
        const QByteArray zip = zipOf({{"__MACOSX/IES/._B.IES", "litter"},
                                      {"IES/B.IES", evenIes()},
                                      {"IES/._B.IES", "litter"},
                                      {"a.ldt", "broken"},
                                      {"Halo.gldf", haloSample().zipped()},
                                      {"sheet.pdf", "%PDF"},
                                      {"more.zip", zipOf({{"c.ldt", evenLdt()}})}});
        const Photometry table = parseProfile(zip, "a.ZIP", "b.ies");
        QCOMPARE(table.variants, QStringList({"Halo.gldf/Halo warm", "Halo.gldf/Halo cool #2", "a.ldt", "IES/B.IES",
                                              "more.zip/c.ldt"}));
        VERIFY_NEAR(table.flux, 400 * pi, 1e-6);
        QCOMPARE(linkProfile(scratch.write("a.zip", zip) + "#Halo.gldf/Halo cool #2").photometry->peak(), 500.0);
        VERIFY_CONTAINS(errorIn(zip, "a.zip", "a.ldt"), "a.zip: a.ldt: it ends at line 1");

        const QString path = scratch.write("b.zip", zipOf({{"a.ldt", "broken"}, {"b.ies", evenIes()}}));
        QCOMPARE(readableVariantOf(path), path + "#b.ies");
        QCOMPARE(splitVariant("lamp #2.ies").file, "lamp #2.ies");
    }

    void aZipWithoutPhotometrySaysWhatItHolds()
    {
        VERIFY_CONTAINS(errorIn(zipOf({{"a.pdf", "1"}, {"b.PDF", "2"}, {"c/d.uld", "3"}, {".DS_Store", "4"}}), "a.zip"),
                        "no IES, EULUMDAT or GLDF photometry, but 2 .pdf files and 1 .uld file");
    }

    void zipsHaveLimitsAndAreChecked()
    {
        Zip zip(zipOf({{"a", QByteArray(600, 'a')}, {"b", QByteArray(600, 'b')}}), 1000);
        VERIFY_CONTAINS(errorOf([&] { zip.read("a", 599); }), "the limit is 599");
        QCOMPARE(zip.read("a", 600), QByteArray(600, 'a'));
        VERIFY_CONTAINS(errorOf([&] { zip.read("b", 600); }), "the limit is 1000");

        const QByteArray sound = zipOf({{"a", noise(1000)}});
        QByteArray flipped = sound;
        flipped[500] = static_cast<char>(~flipped[500]);
        QByteArray understated = sound; // The unpacked size stands 24 bytes into an entry of the directory.
        understated[understated.lastIndexOf("PK\1\2") + 25] = 0;
        for (const QByteArray& bytes : {flipped, understated})
            VERIFY_CONTAINS(errorOf([&] { Zip(bytes).read("a", 2000); }), "damaged");
    }

    void aProjectCarriesThePhotometryAndNothingElse()
    {
        const Scratch scratch;
        GldfSample sample = modelled(emittingObject("a", "") + emittingObject("b", "", R"(x="180")"), "cool");
        sample.addVariant("Halo cool #2", R"(<EmitterReference emitterId="cool"/>)");
        sample.files["image/photo.jpg"] = noise(500'000);
        const QString maker = scratch.write("maker.gldf", sample.zipped());
        const QString path = scratch.path("room.lamp");
        const Scene scene = sceneWith({linkProfile(maker), linkProfile(maker + "#Halo cool #2")});
        const QByteArray saved = serializeProject(scene, path);
        VERIFY_CONTAINS(saved, R"("profile": "maker.gldf#Halo cool #2")");
        QVERIFY(saved.size() < 10'000);

        QVERIFY(QFile::remove(maker));
        const LoadedScene reopened = parseProject(saved, path);
        QCOMPARE(reopened.warnings, QStringList());
        FileLink pair = reopened.scene.lights[0].profile;
        VERIFY_WITHIN_PERCENT(pair.photometry->candelaAt(0, 150), 500, 1);
        QCOMPARE(reopened.scene.lights[1].profile.photometry->peak(), 500.0);
        QCOMPARE(serializeProject(reopened.scene, path), saved);
        pair.variant = "Halo cool #2";
        QCOMPARE(withProfile(pair).photometry->watts, 40.0);
    }

    void ofALargeZipOnlyTheChosenFileIsCarried()
    {
        const Scratch scratch;
        std::map<QString, QByteArray> files;
        for (int i = 1; i <= 200; ++i)
            files[QString("%1.ies").arg(i)] = noise(4000 + 4 * i).toHex() + '\n' + iesText({0, 90}, {0}, {1.0 * i, 0});
        FileLink link = linkProfile(scratch.write("all.zip", zipOf(files)) + "#77.ies");
        QVERIFY(link.bytes->size() < 10'000);
        QCOMPARE(withProfile(link).photometry->peak(), 77.0);
        QCOMPARE(withProfile(link).photometry->variants.size(), 200);
        link.variant = "78.ies";
        VERIFY_CONTAINS(errorOf([&] { withProfile(link); }), "only in the maker's own file");
    }

    void theFormatsOwnSamplesOpenOrSayWhyNot()
    {
        SKIP_WITHOUT_SHARED();
        const auto link = [](const QString& name) { return linkProfile(sharedPath("data/fixtures/GldfWith" + name)); };
        const Photometry table = *link("FilesComplete.gldf#Variant name 2").photometry;
        QCOMPARE(table.maker, "DIAL");
        QCOMPARE(table.watts, 110.0);
        QVERIFY(table.variants.contains("Variant name 1"));
        VERIFY_CONTAINS(errorOf([&] { link("Codepage850.gldf"); }), ".ldt: it ends at line 1");
        VERIFY_CONTAINS(errorOf([&] { link("MissingFiles.gldf"); }), "is not in the file");
    }
};

QTEST_GUILESS_MAIN(GldfTest)
#include "gldf_test.moc"
