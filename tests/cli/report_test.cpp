#include "tests/cli/program.h"
#include "tests/support/compare.h"
#include "tests/support/gldf_sample.h"

#include <QImage>
#include <QPolygonF>
#include <QXmlStreamReader>

using namespace lampwright::test;

/// PDFs are read back with Poppler's tools, and SVGs as plain XML.
class ReportTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    /// A closed room of 6 × 4 m with a table, and a crate hidden under that.
    static constexpr const char* room = R"("objects": [{"shape": "room", "position": [0, 1.5, 0], "size": [6, 3, 4]},)"
                                        R"({"shape": "box", "position": [1, 0.7, 0.5], "size": [2, 0.1, 1]},)"
                                        R"({"shape": "box", "position": [1, 0.2, 0.5], "size": [0.4, 0.4, 0.4]}],)";

    Outcome report(const QByteArray& members, const QString& output, const QStringList& options = {})
    {
        m_scratch.write("rig.lamp", R"({"format": "lampwright", "version": 1, )" + members + '}');
        return runIn(m_scratch, programPath(),
                     QStringList{"report", "rig.lamp", "-o", output, "--size", "48x30", "--samples", "1"} + options);
    }

    Outcome reportCase(const QString& project, const QString& output)
    {
        return runIn(m_scratch, programPath(),
                     {"report", sourcePath("tests/data/cases/files/" + project), "-o", output, "--size", "48x30",
                      "--samples", "1"});
    }

    QString csvCell(int row, const QString& column)
    {
        const QStringList rows = QString::fromUtf8(m_scratch.read("a.csv")).split('\n');
        return rows.value(row).split(',').value(rows[0].split(',').indexOf(column), "no such cell");
    }

    /// Page by page, with runs of spaces closed up.
    QStringList pagesOfPdf(const QString& name)
    {
        const QString text = QString::fromUtf8(runIn(m_scratch, "pdftotext", {"-layout", name, "-"}).out);
        return QString(text).replace(QRegularExpression(" +"), " ").split('\f', Qt::SkipEmptyParts);
    }

    struct Drawing {
        QStringList texts;
        QList<QLineF> lines; ///< Of the plan, in millimetres.
        bool isWellFormed = false;
    };

    Drawing drawingOf(const QString& name)
    {
        Drawing drawing;
        double millimetres = 0;
        QXmlStreamReader xml(m_scratch.read(name));
        const QRegularExpression segment(R"(M([\d.]+),([\d.]+) L([\d.]+),([\d.]+) ?(?=M|$))");
        while (!xml.atEnd()) {
            if (xml.readNext() != QXmlStreamReader::StartElement)
                continue;
            const QXmlStreamAttributes attributes = xml.attributes();
            if (xml.name() == u"svg")
                millimetres = attributes.value("width").chopped(2).toDouble() /
                              attributes.value("viewBox").split(' ').value(2).toDouble();
            for (const QRegularExpressionMatch& match : segment.globalMatch(attributes.value("d").toString())) {
                const auto at = [&](int i) { return millimetres * match.captured(i).toDouble(); };
                drawing.lines << QLineF(at(1), at(2), at(3), at(4));
            }
            if (xml.name() == u"text")
                drawing.texts << xml.readElementText();
        }
        drawing.isWellFormed = !xml.hasError();
        return drawing;
    }

    static QByteArray gridOfSpots(int count)
    {
        QByteArrayList lights;
        for (int i = 0; i < count; ++i)
            lights << QByteArray("{\"type\": \"spot\", \"watts\": 2, \"name\": \"Downlight ") +
                          QByteArray::number(1000 + i) + "\", \"position\": [" +
                          QByteArray::number(i % 20 * 0.25 - 2.5) + ", 2.9, " +
                          QByteArray::number((i - i % 20) / 80.0 - 1.8) + "]}";
        return room + QByteArray(R"("lights": [)") + lights.join(',') + ']';
    }

    static void expectWords(const QString& text, const QStringList& wanted, const QStringList& unwanted = {})
    {
        for (const QString& words : wanted)
            QVERIFY2(text.contains(words), qPrintable(words + "\nis not in:\n" + text));
        for (const QString& words : unwanted)
            QVERIFY2(!text.contains(words), qPrintable(words + "\nis in:\n" + text));
    }

    /// The first whose heading is that.
    QString pageOfPdf(const QString& heading)
    {
        return pagesOfPdf("a.pdf").filter(QRegularExpression(R"(^\s*)" + heading)).value(0, "no such page");
    }

    /// Two rooms of 4 × 3 m, one over the other, with a bulb in each.
    static constexpr const char* twoStoreys =
        R"("rooms": [{"name": "Shop", "outline": [[0, 0], [4, 0], [4, 3], [0, 3]], "target": {"lux": 10}}, )"
        R"({"name": "Flat", "floor": 3, "outline": [[0, 0], [4, 0], [4, 3], [0, 3]], "target": {"lux": 5000}}], )"
        R"("lights": [{"name": "Lower", "type": "point", "position": [2, 2.5, 1.5]}, )"
        R"({"name": "Upper", "type": "point", "position": [2, 5.25, 1.5]}])";

private slots:
    /// 1,000 cd at 2 m give 250 lx, and N² = 250 × 100 × 1/4 s / 250.
    void theSetupSheetMeasuresFromTheSubjectAndTheCamera()
    {
        const Outcome outcome = report(
            R"("cameras": [{"name": "Shot", "position": [3, 1, 0], "target": [0, 1, 0], "focalLength": 85, "shutter": 0.25}],)"
            R"("lights": [{"name": "<b>Key</b>", "type": "spot", "position": [0, 2, 1.7320508], "direction": [0, -1, -1.7320508],)"
            R"("subject": [0, 1, 0], "intensity": 1000, "cone": 20}],)"
            R"("objects": [{"name": "Card", "shape": "plane", "board": "flag", "position": [-1, 0, 0], "size": [0.6, 0.9]}])",
            "a.pdf", {"--setup"});
        QCOMPARE(outcome.status, 0);
        const QStringList pages = pagesOfPdf("a.pdf");
        QCOMPARE(pages.size(), 1);
        for (const char* text : {"85 mm, f/4, 1/4 s, ISO 100", "<b>Key</b> Spot 40° 2.00 m 2.00 m 90° left 30° down",
                                 "f/5", "Card Flag 60 × 90 cm 1.41 m 0.00 m behind 45° up"})
            QVERIFY2(pages[0].contains(QString::fromUtf8(text)), qPrintable(pages[0]));
    }

    void aRoomsPageHasItsPlanFiguresAndParts()
    {
        // In a black room, a sun of 1000 lx through a clear roof gives 700 lx after maintenance.
        const Outcome outcome = report(
            R"("rooms": [{"name": "Atrium", "outline": [[0, 0], [4.8, 3.6], [2.85, 6.2], [-1.95, 2.6]], "floor": 10, )"
            R"("reflectance": {"ceiling": 0, "walls": 0, "floor": 0}, "maintenance": 0.7, "target": {"lux": 650}, )"
            R"("openings": [{"type": "rooflight", "position": [1.425, 3.1], "size": [6, 3.25], "transmittance": 1}, )"
            R"({"type": "door", "wall": 0, "start": 1}]}], "lights": [{"type": "sun", "diameter": 0}, )"
            R"({"type": "area", "size": [0.6, 0.6], "flux": 2000, "watts": 16, "temperature": 4000, "cri": 90, )"
            R"("enabled": false, "name": "Night", "position": [1.4, 12.45, 3]}], )"
            R"("cues": [{"time": 5, "lights": {"Night": {"enabled": true}}}])",
            "a.pdf");
        QVERIFY2(outcome.status == 0, outcome.err);
        expectWords(pageOfPdf("Rooms 1 · Atrium"),
                    {"Pass", "Mean 700 lx ≥ 650 met", "6.00", "3.25", "19.5 m²", "0, 0, 0%", "Maintenance factor 0.7",
                     "Roof light", "Door", "includes daylight",
                     "L1 1 Area, 0.6 × 0.6 m 2000 lm 16 W 4000 K 90 2.45 m Off"},
                    {"Window"});
        expectWords(pageOfPdf("Summary"), {"1 Atrium 19.5 0 700 / 650 1.00"});
        expectWords(pageOfPdf("Parts list"), {"L1 1 Area, 0.6 × 0.6 m 2000 lm 16 W 125 lm/W 4000 K 90 2000 lm 16 W"});
        expectWords(pageOfPdf("Luminaires L1"), {"2H × 2H", "12H × 8H", "crosswise", "endwise", "CIE 190"});
        expectWords(pageOfPdf("Method"), {"secondary sources", "table method", "No certification"});
    }

    void onlyARoomThatMeetsItsTargetsPasses()
    {
        QCOMPARE(report(twoStoreys, "a.pdf", {"--precision", "5"}).status, 0);
        expectWords(pagesOfPdf("a.pdf").value(0), {"Rooms that meet their targets 1 of 2", "not a certificate"});
        expectWords(pageOfPdf("Rooms 1 · Shop"), {"Pass", "2.5 m"}, {"Fail", "missed"});
        expectWords(pageOfPdf("Rooms 2 · Flat"), {"Fail", "short of 5000 lx", "2.25 m"}, {"Pass"});

        // Without the power of its light, a limit on power cannot be met.
        QCOMPARE(
            report(QByteArray(twoStoreys).replace(R"("lux": 10)", R"("wattsPerM2": 10)"), "a.pdf", {"--precision", "5"})
                .status,
            0);
        expectWords(pageOfPdf("Rooms 1 · Shop"), {"Incomplete", "not known"}, {"Pass"});
    }

    void storeysGetSeparatePlots()
    {
        QCOMPARE(report(twoStoreys, "a.pdf", {"--precision", "5"}).status, 0);
        expectWords(pageOfPdf("Light plot Storey 1"), {"Shop", "Lower"}, {"Flat", "Upper"});
        expectWords(pageOfPdf("Light plot Storey 2"), {"Flat", "Upper", "floor at 3 m"}, {"Shop", "Lower"});

        QCOMPARE(report(twoStoreys, "a.svg").status, 0);
        expectWords(drawingOf("a.svg").texts.join('|'), {"Lower", "Upper"});
        QCOMPARE(report(twoStoreys, "a.svg", {"--cut", "4"}).status, 0);
        expectWords(drawingOf("a.svg").texts.join('|'), {"Upper"}, {"Lower"});
    }

    void aRoomWithinAModelHasNoReflectancesOfItsOwn()
    {
        QCOMPARE(report(room + QByteArray(R"("rooms": [{"name": "Den", "surfaces": false, "height": 3, )"
                                          R"("outline": [[-3, -2], [3, -2], [3, 2], [-3, 2]]}], )"
                                          R"("lights": [{"type": "point", "position": [0, 2.5, 0]}])"),
                        "a.pdf", {"--precision", "5"})
                     .status,
                 0);
        expectWords(pageOfPdf("Rooms 1 · Den"), {"those of the model", "No target"}, {"70, 50, 20", "Pass"});
    }

    void aLightThatIsNeverOnIsNotInstalled()
    {
        const QByteArray members =
            R"("lights": [{"name": "Day", "type": "area", "flux": 1000, "watts": 10}, )"
            R"({"name": "Spare", "type": "area", "flux": 200, "watts": 2, "enabled": false, "position": [2, 0, 0]}, )"
            R"({"name": "Night", "type": "area", "flux": 30, "watts": 1, "enabled": false, "position": [4, 0, 0]}], )"
            R"("cues": [{"time": 1, "lights": {"Day": {"enabled": false}, "Night": {"enabled": true}}}])";
        for (const QStringList& options : {QStringList(), QStringList{"--time", "9"}}) {
            QCOMPARE(report(members, "a.pdf", options).status, 0);
            expectWords(pagesOfPdf("a.pdf").value(0), {"Lights 2", "Flux at full 1030 lm", "Power at full 11 W"});
            expectWords(pageOfPdf("Light plot"), {"Day", "Night"}, {"Spare"});
            expectWords(pageOfPdf("Schedule"),
                        {"Spare Area, 1 × 1 m (not installed)", "3 Night", "Total at full 1030 11"});
        }
        QCOMPARE(report(members, "a.csv").status, 0);
        QCOMPARE(csvCell(2, "name").remove('"'), "Spare");
    }

    void metersOfEveryKindLeaveOutWhatDoesNotCount()
    {
        QCOMPARE(report(R"("rooms": [{"outline": [[0, 0], [4, 0], [4, 2], [2, 2], [2, 4], [0, 4]]}], )"
                        R"("lights": [{"type": "area", "position": [3, 2.7, 1]}], "meters": [)"
                        R"({"name": "Over", "position": [1.9, 0.8, 1.9], "size": [4, 4], "points": [2, 2]}, )"
                        R"({"name": "Eye", "kind": "glare", "position": [0.5, 1.2, 1], "direction": [1, 0, 0], )"
                        R"("target": {"ugr": 40}}, {"name": "Face", "kind": "cylindrical", "position": [1, 1.2, 1]}])",
                        "a.pdf", {"--precision", "5"})
                     .status,
                 0);
        expectWords(pageOfPdf("Illuminance"), {"Over 3 of 2 × 2 0.8", "Eye Glare 1 0.8", "≤ 40", "Face Cylindrical"});
        expectWords(pageOfPdf("Illuminance Over"), {"Grey cells"});
    }

    void theLogoIsOnEveryPage()
    {
        QImage logo(40, 20, QImage::Format_RGB32);
        logo.fill(Qt::red);
        QVERIFY(logo.save(m_scratch.path("logo.png")));
        const QByteArray drawing = R"(<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20">)"
                                   R"(<rect width="40" height="20" fill="red"/></svg>)";
        m_scratch.write("logo.svg", drawing);
        for (const auto& [name, size] : {std::pair("logo.png", " 40 20 rgb"), {"logo.svg", " 1200 600 rgb"}}) {
            QCOMPARE(report(gridOfSpots(1), "a.pdf", {"--logo", name}).status, 0);
            QCOMPARE(runIn(m_scratch, "pdfimages", {"-list", "a.pdf"}).out.simplified().count(size),
                     pagesOfPdf("a.pdf").size());
        }

        m_scratch.write("text.png", "words");
        m_scratch.write("linked.svg", QByteArray(drawing).replace("<rect", R"(<image href="logo.png")"));
        for (const char* name : {"gone.png", "text.png", "linked.svg"}) {
            const Outcome outcome = report(gridOfSpots(1), "a.pdf", {"--logo", name});
            QVERIFY2(outcome.status == 1 && outcome.err.contains(name), outcome.err);
        }
        QCOMPARE(report(gridOfSpots(1), "logo.svg", {"--logo", "logo.svg"}).status, 1);
        QCOMPARE(m_scratch.read("logo.svg"), drawing);
    }

    void figuresAndVerdictsFollowFromTheLights()
    {
        // 2000 cd at half, 2 m above the meters: 250 lx, or 200 lx after maintenance.
        const Outcome outcome = report(
            R"("lights": [{"name": "Bulb", "type": "point", "position": [1.5, 2, -3], "intensity": 2000, "dimmer": 0.5, )"
            R"("temperature": 2700, "watts": 40}, {"name": "Spare", "type": "area", "enabled": false, "flux": 500, )"
            R"("direction": [1, -1, 0], "watts": 5}], "cues": [{"time": 5, "lights": {"Spare": {"enabled": true}}}], "meters": [)"
            R"({"name": "Bench", "position": [1.5, 0, -3], "size": [0.01, 0.01], "points": [2, 2], "target": {"lux": 240}},)"
            R"({"name": "Aged", "position": [1.5, 0, -3], "maintenance": 0.8, "target": {"lux": 240}}])",
            "a.pdf", {"--client", "Harbour Café"});
        QVERIFY2(outcome.status == 0, outcome.err);
        const QString text = pagesOfPdf("a.pdf").join("");
        for (const char* words :
             {"Harbour Café", "Targets met 1 of 2", "Bulb Point P1 1.50 2.00 −3.00 – – 2700 K 2000 cd 50% 25 133 40",
              "45° 90° White 500 lm Off 500 5", "Total at full 25 633 45", "Total as set 12 566 20", "peak 2000 cd",
              "peak 159 cd", " 1 250 ≥ 240 250 250 1.00 ±0.00% Pass", "Aged 1 0.8 200 ≥ 240 200 200 1.00 ±0.00% Fail",
              "The mean meets the target of 240 lx.", "path tracing"})
            QVERIFY2(text.contains(words), qPrintable(words + ("\nis not in:\n" + text)));

        // The view is the only picture; all else is vectors.
        const QByteArray images = runIn(m_scratch, "pdfimages", {"-list", "a.pdf"}).out;
        QCOMPARE(images.count(" rgb "), 1);
    }

    void aNarrowMissIsNotRoundedUpToItsTarget()
    {
        QCOMPARE(report(R"("lights": [{"type": "sun", "illuminance": 499.7, "diameter": 0}], )"
                        R"("meters": [{"target": {"lux": 500}}])",
                        "a.pdf")
                     .status,
                 0);
        QVERIFY(pagesOfPdf("a.pdf").join("").contains("499.7 ≥ 500"));
    }

    void anUnsettledReadingGetsNoPass()
    {
        // A shut room that absorbs nothing grows brighter without end.
        QCOMPARE(report(R"("objects": [{"shape": "box", "material": {"color": [1, 1, 1], "specular": 0}}], )"
                        R"("lights": [{"type": "point", "position": [0, 0.3, 0]}], "ambient": {"illuminance": 5}, )"
                        R"("meters": [{"target": {"lux": 1}}])",
                        "a.pdf")
                     .status,
                 0);
        const QString text = pagesOfPdf("a.pdf").join("");
        QVERIFY2(text.contains("Not settled") && text.contains("0 of 1") && !text.contains("Pass"), qPrintable(text));
        QVERIFY(text.contains("ambient fill is for pictures only"));
    }

    void discsAndTubesAreScheduled()
    {
        QCOMPARE(
            report(R"("lights": [{"type": "area", "shape": "disc", "size": [0.6, 0.6], "flux": 1000}, )"
                   R"({"type": "area", "shape": "tube", "size": [1.2, 0.026], "flux": 1000, "position": [2, 0, 0]}])",
                   "a.pdf")
                .status,
            0);
        const QString text = pagesOfPdf("a.pdf").join("");
        // Diffuse, a disc peaks at flux / π and a tube at flux / π².
        for (const char* words :
             {"disc Ø 0.6 m", "tube 1.2 m, Ø 26 mm", "Disc 1", "Tube 1", "peak 318 cd", "peak 101 cd"})
            QVERIFY2(text.contains(words), qPrintable(words + ("\nis not in:\n" + text)));
    }

    void namesStayAsTyped()
    {
        const QString name = "<b>A&amp;B</b> -> 2x4 %1 (ffi) Ж";
        const QByteArray members = "\"lights\": [{\"type\": \"point\", \"name\": \"" + name.toUtf8() +
                                   "\"}, {\"type\": \"point\", \"name\": \"=1+1, \\\"two\\\"\\u0007\"}]";
        QCOMPARE(report(members, "a.pdf", {"--title", "<i>Hall</i>"}).status, 0);
        const QStringList pages = pagesOfPdf("a.pdf");
        QVERIFY2(pages.value(0).contains("<i>Hall</i>"), qPrintable(pages.value(0)));
        QVERIFY2(pages.value(1).contains(name), qPrintable(pages.value(1)));
        QVERIFY2(pages.value(2).contains(name), qPrintable(pages.value(2)));

        QCOMPARE(report(members, "a.svg", {"--title", "<i>Hall</i>"}).status, 0);
        const Drawing drawing = drawingOf("a.svg");
        QVERIFY(drawing.isWellFormed);
        QVERIFY(drawing.texts.join("").contains(name));

        QCOMPARE(report(members, "a.csv").status, 0);
        const QStringList rows = QString::fromUtf8(m_scratch.read("a.csv")).split('\n');
        QVERIFY(rows.value(1).startsWith("1,\"" + name + "\",,point,,0,0,0,,,,,,100,cd,1256.637"));
        QCOMPARE(rows.value(1).count(','), rows.value(0).count(','));
        QVERIFY(rows.value(2).startsWith("2,\"'=1+1, \"\"two\"\""));
    }

    void rightToLeftNamesAreJoinedAndTheirBracketsMirrored()
    {
        QCOMPARE(reportCase("names.lamp", "a.pdf").status, 0);
        // With boxes, Poppler lists each word's glyphs as they stand on the page, from the left.
        for (const char* page : {"2", "3", "4"}) {
            const QString words =
                QString::fromUtf8(runIn(m_scratch, "pdftotext", {"-bbox", "-f", page, "-l", page, "a.pdf", "-"}).out);
            QVERIFY2(words.contains("(key") && !words.contains(")key"), qPrintable(words));
            // The name begins with meem and sad. Joined, neither has the form that it has alone.
            QVERIFY2(!words.contains(QChar(0x645)) && !words.contains(QChar(0x635)), qPrintable(words));
        }
    }

    void aRightToLeftNameIsOneTextInThePlot()
    {
        QCOMPARE(reportCase("names.lamp", "a.svg").status, 0);
        const Drawing drawing = drawingOf("a.svg");
        QVERIFY(drawing.isWellFormed);
        for (const QString name : {"مصباح رئيسي 12", "אור (key)"})
            QVERIFY2(drawing.texts.contains(QChar(0x202b) + name + QChar(0x202c)), qPrintable(drawing.texts.join('|')));
    }

    void aFilesColourAndWattsAreScheduledForEachVariant()
    {
        m_scratch.write("halo.gldf", haloSample().zipped());
        const QByteArray lights =
            R"("lights": [{"name": "A", "type": "luminaire", "profile": "halo.gldf"}, )"
            R"({"name": "B", "type": "luminaire", "profile": "halo.gldf#Halo cool #2"}, )"
            R"({"name": "C", "type": "luminaire", "profile": "halo.gldf", "temperature": 3000, "cri": 95}])";
        QCOMPARE(report(lights, "a.csv").status, 0);
        QVERIFY(m_scratch.read("a.csv").contains(",dimmer,temperature_k,red,green,blue,watts,cri\n"));
        const auto ratings = [&](int row) {
            return QStringList{csvCell(row, "temperature_k"), csvCell(row, "cri"), csvCell(row, "watts")}.join(' ');
        };
        QCOMPARE(ratings(1), "2700 90 20");
        QCOMPARE(ratings(2), "5000 70 40");
        QCOMPARE(ratings(3), "3000 95 20");

        QCOMPARE(report(lights, "a.pdf").status, 0);
        const QString text = pagesOfPdf("a.pdf").join("");
        for (const char* words :
             {"2700 K 90 1257 lm 100% 1257 20", "5000 K 70 3142 lm 100% 3142 40", "peak 200 cd", "peak 500 cd"})
            QVERIFY2(text.contains(words), qPrintable(words + ("\nis not in:\n" + text)));

        const Outcome info = runIn(m_scratch, programPath(), {"info", "halo.gldf#Halo cool #2"});
        QVERIFY2(
            info.out.simplified().contains("Colour 5000 K CRI 70 Variant Halo cool #2 Variants Halo warm Halo cool #2"),
            info.out);
    }

    void aLuminaireWithoutItsFileGetsNoFigure()
    {
        QCOMPARE(reportCase("off-missing-profile.lamp", "a.csv").status, 0);
        for (const char* column : {"output", "flux_lm", "watts"})
            QCOMPARE(csvCell(1, column), "");
        QCOMPARE(reportCase("off-missing-profile.lamp", "a.pdf").status, 0);
        const QString text = pagesOfPdf("a.pdf").join("");
        QVERIFY2(text.contains("No file Off – –") && text.contains("(not installed)"), qPrintable(text));
    }

    void thePlanIsToScaleAndHidesWhatIsCovered()
    {
        QCOMPARE(report(gridOfSpots(1), "a.svg").status, 0);
        const Drawing drawing = drawingOf("a.svg");
        const double scale = drawing.texts.filter("Scale 1:").value(0).section(':', 1).section(' ', 0, 0).toDouble();
        QVERIFY(scale > 0);
        const auto linesOfLength = [&](double metres) {
            return std::ranges::count_if(drawing.lines, [&](const QLineF& line) {
                return std::abs(line.length() * scale / 1000 - metres) < 0.002;
            });
        };
        QCOMPARE(linesOfLength(2), 2); // The table's sides, each drawn once.
        QCOMPARE(linesOfLength(1), 2);
        QCOMPARE(linesOfLength(0.4), 0);
        QPolygonF ends;
        for (const QLineF& line : drawing.lines)
            if (line.length() > 5) // Not the strokes of symbols.
                ends << line.p1() << line.p2();
        VERIFY_WITHIN_PERCENT(ends.boundingRect().width() * scale, 6000, 0.1);
        VERIFY_WITHIN_PERCENT(ends.boundingRect().height() * scale, 4000, 0.1);

        // Cut below the table top, the crate shows instead.
        QCOMPARE(report(gridOfSpots(1), "b.svg", {"--cut", "0.5"}).status, 0);
        QCOMPARE(std::ranges::count_if(drawingOf("b.svg").lines,
                                       [&](const QLineF& line) { return std::abs(line.length() * scale - 400) < 2; }),
                 4);
    }

    void everyOneOfManyLightsIsNamedAndListedOnce()
    {
        constexpr int count = 300;
        QCOMPARE(report(gridOfSpots(count), "a.pdf").status, 0);
        const QStringList pages = pagesOfPdf("a.pdf");
        const QStringList schedule = pages.filter("Flux lm Power W");
        QVERIFY(schedule.size() > 5);
        for (int i = 0; i < count; ++i) {
            const QString name = QString("Downlight %1").arg(1000 + i);
            QVERIFY2(pages[1].contains(name), qPrintable(name));
            QCOMPARE(schedule.join("").count(QString("%1 %2 Spot").arg(i + 1).arg(name)), 1);
        }
        QVERIFY(schedule.back().contains(QRegularExpression("Total at full [0-9 ]+ 600\n")));
        QVERIFY(pages.back().contains(QString("Page %1 of %1").arg(pages.size())));
    }

    void anEmptySceneStillGivesEachDocument()
    {
        for (const char* output : {"a.pdf", "a.svg", "a.csv"})
            QCOMPARE(report(R"("lights": [])", output).status, 0);
        QCOMPARE(pagesOfPdf("a.pdf").size(), 2);
    }

    void aMissingModelIsRefusedAndLeavesTheOldReport()
    {
        m_scratch.write("old.pdf", "old");
        const Outcome outcome = report(R"("objects": [{"model": "gone.glb"}])", "old.pdf");
        QCOMPARE(outcome.status, 1);
        QVERIFY(outcome.err.contains("gone.glb"));
        QCOMPARE(m_scratch.read("old.pdf"), "old");
        QCOMPARE(report(R"("lights": [])", "a.docx").status, 2);
    }
};

QTEST_GUILESS_MAIN(ReportTest)
#include "report_test.moc"
