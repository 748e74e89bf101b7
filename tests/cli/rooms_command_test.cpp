#include "tests/cli/program.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

using namespace lampwright::test;

/// `fill`, and rooms in `measure`.
class RoomsCommandTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    const QString m_panel = sourcePath("resources/luminaires/ceiling/batwing-panel.ies");

    Outcome launch(const QStringList& arguments) { return runIn(m_scratch, programPath(), arguments); }

    void writeRooms(const QByteArray& rooms)
    {
        m_scratch.write("in.lamp", R"({"format": "lampwright", "version": 2, "rooms": [)" + rooms + "]}");
    }

private slots:
    void whatFillWritesPassesMeasure()
    {
        writeRooms(
            R"({"name": "=Office", "outline": [[0, 0], [6, 0], [6, 3], [3, 3], [3, 6], [0, 6]], "use": "filing", "target": {"ugr": 22}},
                      {"name": "Void", "outline": [[7, 0], [9, 0], [9, 2]]})");
        const Outcome filling = launch({"fill", "in.lamp", "--with", m_panel, "-o", "out.lamp"});
        QVERIFY2(filling.status == 0 && filling.err.contains("\"Void\" has no"), filling.err);
        const QJsonArray rooms =
            QJsonDocument::fromJson(launch({"measure", "out.lamp", "--format", "json"}).out)["rooms"].toArray();
        QCOMPARE(rooms[0]["area"], 27);
        QCOMPARE(rooms[0]["pass"], true);
        for (const char* key :
             {"mean", "min", "max", "uniformity", "walls", "ceiling", "cylindrical", "ugr", "watts_per_m2"})
            QVERIFY2(rooms[0][key].toDouble() > 0, key);
        QVERIFY(rooms[0]["mean"].toDouble() >= 300);
        QCOMPARE(rooms[1]["pass"], false);
        QVERIFY(rooms[1]["ugr"].isNull());
        QVERIFY(launch({"measure", "out.lamp", "--format", "csv"}).out.contains("\n'=Office,"));
    }

    void fillFailsWhereNoCountPasses()
    {
        writeRooms(
            R"({"name": "Hall", "outline": [[0, 0], [6, 0], [6, 5], [0, 5]], "target": {"lux": 200, "ugr": 5}})");
        const Outcome filling = launch({"fill", "in.lamp", "--with", m_panel, "-o", "out.lamp"});
        QCOMPARE(filling.status, 1);
        QVERIFY2(filling.err.contains("Hall: UGR is") && filling.out.contains("FAIL"), filling.err);
        QCOMPARE(launch({"fill", "in.lamp", "--with", m_panel, "--room", "Attic", "-o", "out.lamp"}).status, 1);
        QCOMPARE(launch({"fill", "in.lamp", "-o", "out.lamp"}).status, 2);
    }
};

QTEST_GUILESS_MAIN(RoomsCommandTest)
#include "rooms_command_test.moc"
