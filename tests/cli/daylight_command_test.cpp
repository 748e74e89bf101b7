#include "render/formats/project.h"
#include "tests/cli/program.h"
#include "tests/support/compare.h"
#include "tests/support/shoebox.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace lampwright;
using namespace lampwright::test;

/// `daylight`, and daylight in `report`.
class DaylightCommandTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    Outcome launch(const QStringList& arguments) { return runIn(m_scratch, programPath(), arguments); }

    /// A small room with a lamp and a window, and a meter in the open.
    void writeSite(const QByteArray& moreLights = {})
    {
        m_scratch.write("in.lamp", R"({"format": "lampwright", "version": 2,
            "rooms": [{"name": "=Study", "outline": [[0, 0], [2, 0], [2, -2], [0, -2]], "target": {"lux": 100},
                       "openings": [{"type": "window", "wall": 0, "start": 0.5, "size": [1, 1], "sill": 1}]}],
            "meters": [{"name": "Roof", "position": [0, 9, 0]}, {"name": "Eye", "kind": "cylindrical"}],
            "lights": [{"type": "point", "position": [1, 2.5, -1], "intensity": 600, "watts": 40})" +
                                       moreLights + "]}");
    }

private slots:
    void initTestCase() { m_scratch.write("year.epw", steadyYear(0, 100, 9, 15)); }

    void aSceneWithoutASkyHasADaylightFactor()
    {
        writeProject(sideLitOffice(), m_scratch.path("office.lamp"));
        const Outcome run = launch({"daylight", "office.lamp", "--format", "json"});
        QVERIFY2(run.status == 0 && run.err.contains("without blinds"), run.err);
        const QJsonDocument result = QJsonDocument::fromJson(run.out);
        QCOMPARE(result["meters"][0]["name"], "Desks");
        VERIFY_WITHIN_PERCENT(result["meters"][0]["daylight_factor"].toDouble(), 3.24, 1.5);
        QVERIFY(result["meters"][0]["sda"].isUndefined() && result["rooms"].isArray());
    }

    void weatherGivesTheYearInEveryFormat()
    {
        writeSite();
        const QStringList command{"daylight", "in.lamp", "--weather", "year.epw", "--precision", "8"};
        const QJsonDocument result = QJsonDocument::fromJson(launch(command + QStringList{"--format", "json"}).out);
        QCOMPARE(result["meters"].toArray().size(), 1);
        for (const auto& [key, percent] : {std::pair("da", 60), {"sda", 100}, {"ase", 0}, {"udi", 0}})
            VERIFY_NEAR(result["meters"][0][key].toDouble(-1), percent, 1e-9);
        QCOMPARE(result["rooms"][0]["name"], "=Study");
        VERIFY_NEAR(result["rooms"][0]["udi"].toDouble(), 60, 1e-9);
        const QJsonValue energy = result["energy"][0];
        QCOMPARE(energy["lamp_hours"], 4 * 365);
        VERIFY_NEAR(energy["kwh_as_set"].toDouble(), 146, 1e-9);
        VERIFY_NEAR(energy["kwh_with_dimming"].toDouble() / energy["kwh_without_dimming"].toDouble(), 0.4, 1e-6);
        QVERIFY(launch(command).out.contains("Without blinds"));
        QVERIFY(launch(command + QStringList{"--format", "csv"}).out.contains("\n'=Study,"));
    }

    void partOfAYearIsRefusedByName()
    {
        writeSite();
        m_scratch.write("week.epw", epwText({2025, 1, 1}, 7, [](const QDate&, int) { return "0,100"; }));
        const Outcome run = launch({"daylight", "in.lamp", "--weather", "week.epw"});
        QCOMPARE(run.status, 1);
        QVERIFY2(run.out.isEmpty() && run.err.contains("week.epw") && run.err.contains("8 January"), run.err);
        QCOMPARE(launch({"daylight", "in.lamp", "--weather", "none.epw"}).status, 1);
        QCOMPARE(launch({"daylight", "in.lamp", "--format", "xml"}).status, 2);
    }

    void theSkysOwnWeatherServesTheCommandAndTheReport()
    {
        writeSite(R"(, {"type": "sky", "model": "perez", "byPlace": true, "weather": "year.epw"})");
        const Outcome run = launch({"daylight", "in.lamp", "--format", "json", "--precision", "8"});
        VERIFY_NEAR(QJsonDocument::fromJson(run.out)["meters"][0]["da"].toDouble(), 60, 1e-9);
        const Outcome report =
            launch({"report", "in.lamp", "-o", "a.pdf", "--size", "48x30", "--samples", "1", "--precision", "10"});
        QVERIFY2(report.status == 0, report.err);
        const Outcome text = runIn(m_scratch, "pdftotext", {"-layout", "a.pdf", "-"});
        if (text.status == -1)
            QSKIP("Poppler's pdftotext is not there");
        for (const char* words : {"without blinds", "Daylight autonomy", "Mean lux in each hour", "1460"})
            QVERIFY2(text.out.contains(words), words);
    }
};

QTEST_GUILESS_MAIN(DaylightCommandTest)
#include "daylight_command_test.moc"
