#include "render/formats/links.h"
#include "render/formats/profiles/profile.h"
#include "tests/model/sample_files.h"
#include "tests/support/gldf_sample.h"
#include "tests/support/paths.h"

using namespace lampwright;
using namespace lampwright::test;

namespace {

Photometry fromIes(const QByteArray& text)
{
    return parseProfile(text, "a.ies");
}

/// Four C planes and the gammas 0 and 90, with two lamp sets, of which the first has 2000 lm. Each plane is even.
QByteArray ldtText(int symmetry, const QList<int>& candelaPerKilolumen)
{
    QByteArray text = "Maker|2|" + QByteArray::number(symmetry) +
                      "|4|90|2|90||Name||||1200|300|50|1100|250|0|0|0|0|100|80|1,0|0|2|2|T5|2000|3000|80|56,5|"
                      "1|LED|9000|4000|90|70|" +
                      QByteArray("0.5|").repeated(10) + "0|90|180|270|0|90|";
    for (const int value : candelaPerKilolumen)
        text += (QByteArray::number(value) + '|').repeated(2);
    return text.replace('|', "\r\n");
}

} // namespace

class ProfileTest : public QObject {
    Q_OBJECT

private slots:
    void openingsHaveAShapeAndAHeight()
    {
        const auto withOpening = [](const QByteArray& sizes) {
            return fromIes("TILT=NONE\n1 -1 1 2 1 1 2 " + sizes + "\n1 1 10\n0 90\n0\n100 0");
        };
        const Photometry batten = withOpening("0.06 1.2 0.065");
        QVERIFY(!batten.isRound && batten.drop == 0.065 / 2);
        for (const char* round : {"-0.1 -0.1 0", "-0.1 0 0", "0 -0.1 0"})
            QVERIFY(withOpening(round).isRound && withOpening(round).size == dvec2(0.1));
        QCOMPARE(withOpening("-0.3 -0.3 -0.3").drop, 0.15);
        QCOMPARE(batten.detail, pi / 2); // From its peak to nothing, evenly over a quarter turn.

        // The housing is 50 mm high. It is recessed, unless its sides shine or some of its light goes up.
        const auto dropWith = [](const char* sidesAndDownwards) {
            return parseProfile(
                       ldtText(1, {300}).replace("0\r\n0\r\n0\r\n0\r\n100\r\n80",
                                                 QByteArray(sidesAndDownwards).replace("|", "\r\n") + "\r\n80"),
                       "a.ldt")
                .drop;
        };
        QCOMPARE(dropWith("0|0|0|0|100"), 0);
        QCOMPARE(dropWith("20|0|20|0|100"), 0.04);
        QCOMPARE(dropWith("0|0|0|0|60,5"), 0.05);
    }

    void multiplierAndBallastFactorScaleTheTable()
    {
        const QByteArray text = iesText({0, 45, 90}, {0}, {1000, 500, 0}, 1, {5000, 2, 0.9, 1.1});
        QCOMPARE(fromIes(text).candelaAt(0, 0), 1800);
        QCOMPARE(fromIes(text).candelaAt(123, 45), 900);
        QCOMPARE(fromIes(text).size, dvec2(0.4, 0.1));
        QCOMPARE(fromIes(QByteArray(text).replace("IESNA:LM-63-2002", "IESNA91")).peak(), 1980.0);
    }

    void halfAPlanIsMirrored()
    {
        const Photometry table = fromIes(iesText({0, 45, 90}, {0, 90, 180}, {0, 800, 0, 0, 400, 0, 0, 200, 0}));
        const double toLux = std::pow(std::cos(pi / 4), 3) / (2 * 2);
        VERIFY_NEAR(table.candelaAt(0, 45) * toLux, 70.7, 0.05);
        VERIFY_NEAR(table.candelaAt(90, 45) * toLux, 35.4, 0.05);
        VERIFY_NEAR(table.candelaAt(270, 45) * toLux, 35.4, 0.05);
        VERIFY_NEAR(table.candelaAt(180, 45) * toLux, 17.7, 0.05);
    }

    void otherRangesOfPlanesUnfold()
    {
        const Photometry sideways = fromIes(iesText({0, 90}, {90, 180, 270}, {1, 1, 2, 2, 3, 3}));
        QCOMPARE(sideways.candelaAt(0, 45), 2);
        QCOMPARE(sideways.candelaAt(315, 45), 2.5);
        QCOMPARE(fromIes(iesText({0, 90}, {0, 90}, {1, 1, 3, 3})).candelaAt(225, 45), 2);
        QCOMPARE(fromIes(iesText({0, 90}, {0, 120, 240}, {1, 1, 2, 2, 3, 3})).candelaAt(300, 45), 2);
    }

    void fluxIsTheTablesIntegral()
    {
        VERIFY_NEAR(fromIes(evenIes()).flux, 1256.6, 0.05);
        QList<double> angles;
        QList<double> candela;
        for (int gamma = 0; gamma <= 90; gamma += 5) {
            angles << gamma;
            candela << 1000 * std::cos(glm::radians(double(gamma)));
        }
        VERIFY_WITHIN_PERCENT(fromIes(iesText(angles, {0}, candela)).flux, 3141.6, 0.5);
    }

    void typesAAndBWeighTheirOwnAngles()
    {
        // 100 cd within 30° vertically and 60° horizontally. A weighs by cos(vertical), B by cos(horizontal).
        const auto flux = [](int type) {
            return fromIes(iesText({-30, 30}, {0, 60}, {100, 100, 100, 100}, type)).flux;
        };
        VERIFY_WITHIN_PERCENT(flux(2), 100 * (pi / 3) * 2 * std::sin(pi / 3), 0.5);
        VERIFY_WITHIN_PERCENT(flux(3), 100 * (2 * pi / 3) * 2 * std::sin(pi / 6), 0.5);
    }

    void iesAsPeopleSaveItReadsTheSame()
    {
        const QByteArray clean = iesText({0, 45, 90}, {0}, {1000.5, 500, 0});
        const auto changed = [&](const char* from, const char* to) { return QByteArray(clean).replace(from, to); };
        for (const QByteArray& text :
             {changed("\n", "\r\n"), changed("\n", "\r"), changed("\n", "\n\n"), changed(".", ","), changed(" ", ", "),
              changed(" ", ","), changed("TILT=NONE", "tilt = none"), changed("NONE", "INCLUDE\n1\n2\n0 90\n1 0.9"),
              QByteArray("\xEF\xBB\xBF" + clean + "END\x1a")})
            QCOMPARE(fromIes(text).candela, fromIes(clean).candela);
    }

    void everyEulumdatSymmetryGivesTheSameTable()
    {
        int symmetry = 0;
        for (const int planes : {4, 1, 3, 3, 2}) {
            const Photometry table = parseProfile(ldtText(symmetry++, QList<int>(planes, 300)), "a.LDT");
            for (int plane = 0; plane < 360; plane += 30)
                QCOMPARE(table.candelaAt(plane, 30), 600);
            QCOMPARE(table.watts, 56.5);
            QCOMPARE(table.size, dvec2(0.25, 1.1));
        }
    }

    void eulumdatSymmetryThreeStartsAtC270()
    {
        QCOMPARE(parseProfile(ldtText(3, {100, 200, 300}), "a.ldt").candela,
                 parseProfile(ldtText(0, {200, 300, 200, 100}), "a.ldt").candela);
    }

    void lampColoursAreReadAsPeopleTypeThem_data()
    {
        QTest::addColumn<double>("kelvin");
        QTest::addColumn<double>("cri");
        // The type of lamps, their flux, colour temperature and colour rendering.
        QTest::newRow("LED|1000|3000K|>80") << 3000.0 << 80.0;
        QTest::newRow("LED|1000|3000|1B") << 3000.0 << 80.0;
        QTest::newRow("LED|1000|830|") << 3000.0 << 80.0;
        QTest::newRow("LED|1000|927|1") << 2700.0 << 90.0;
        QTest::newRow("LED|1000|4.000 K|Ra > 80") << 4000.0 << 80.0;
        QTest::newRow("LED|1000|ww/2700|1A/95") << 2700.0 << 95.0;
        QTest::newRow("LED|1000|3008|83,4") << 3008.0 << 83.4;
        QTest::newRow("LED|1000|4000K|80-89") << 4000.0 << 80.0;
        QTest::newRow("LED|1000|nw|2a") << 0.0 << 70.0;
        QTest::newRow("LED|1000|0|0") << 0.0 << 0.0;
        QTest::newRow("LED 3000K|1000|2700-6500K|90") << 0.0 << 90.0;
        QTest::newRow("LED 2700-6500K|1000||") << 0.0 << 0.0;
        QTest::newRow("FCH40/840/2GX13|1000||4000") << 4000.0 << 80.0;
        QTest::newRow("LED 2700K CRI90|1000|-|") << 2700.0 << 90.0;
        QTest::newRow("LED 830 lm, 4000 mA|1000||") << 0.0 << 0.0;
    }

    void lampColoursAreReadAsPeopleTypeThem()
    {
        const Photometry table =
            parseProfile(evenLdt(QByteArray("1|") + QTest::currentDataTag() + "|12,5 Watt"), "a.ldt");
        QTEST(table.temperature, "kelvin");
        QTEST(table.cri, "cri");
        QCOMPARE(table.watts, 12.5);
    }

    void iesKeywordsGiveAColourWhereTheyAgree()
    {
        const auto colorOf = [](const char* keywords) {
            const Photometry table = fromIes(evenIes().replace("TILT=", keywords + QByteArray("\nTILT=")));
            return dvec2(table.temperature, table.cri);
        };
        QCOMPARE(colorOf("[_CCT] 3500\n[_CRI] 92"), dvec2(3500, 92));
        QCOMPARE(colorOf("[LAMPCAT] FP54T5HO/835"), dvec2(3500, 80));
        QCOMPARE(colorOf("[LAMP] LED, 80CRI 4000K"), dvec2(4000, 80));
        QCOMPARE(colorOf("[LAMP] LED 3000K\n[LUMCAT] X-4000K"), dvec2(0));
        QCOMPARE(colorOf("[LAMP] 884 lm, rated at 4100 lumens\n[LUMCAT] 840"), dvec2(0));
    }

    void tiltsAndFurtherLampsAreNamed()
    {
        const auto onlyGap = [](const Photometry& table) {
            return table.gaps.size() == 1 ? table.gaps[0].what : QString();
        };
        VERIFY_CONTAINS(onlyGap(*linkProfile(sourcePath("tests/data/cases/files/tilt15.ldt")).photometry),
                        "a tilt of 15°");
        VERIFY_CONTAINS(onlyGap(parseProfile(ldtText(1, {300}), "a.ldt")),
                        "2 sets of lamps, and only the first, of 2000 lm");
        VERIFY_CONTAINS(onlyGap(fromIes(evenIes().replace("NONE", "INCLUDE\n1 2 0 90 1 0.85"))), "may give 85%");
        VERIFY_CONTAINS(onlyGap(fromIes(evenIes().replace("NONE", "lamp.tlt"))), "\"lamp.tlt\"");
        QVERIFY(fromIes(evenIes().replace("NONE", "INCLUDE\n1 2 0 90 1 1")).gaps.empty());
        QVERIFY(parseProfile(evenLdt(), "a.ldt").gaps.empty());
    }

    void badFilesNameTheCause()
    {
        const auto error = [](const QByteArray& text, const char* name = "a.ies") {
            return errorOf([&] { parseProfile(text, name); });
        };
        VERIFY_CONTAINS(error("", "a.ldt"), "a.ldt: it is empty");
        VERIFY_CONTAINS(error("hello"), "a.ies: it is not an IES file");
        VERIFY_CONTAINS(error(iesText({0, 90}, {0}, {1})), "where a candela value should follow");
        VERIFY_CONTAINS(error(iesText({0, 90}, {0}, {1, 2, 3})), "more numbers");
        VERIFY_CONTAINS(error(iesText({90, 0}, {0}, {1, 1})), "must rise");
        VERIFY_CONTAINS(error(iesText({0, 90}, {0}, {1, std::nan("")})), "line 8: a candela value is \"nan\"");
        VERIFY_CONTAINS(error(iesText({0, 90}, {0}, {1, -1})), "negative");
        VERIFY_CONTAINS(error(iesText({0, 90}, {0, 30}, {1, 1, 1, 1})), "neither the full circle");
        VERIFY_CONTAINS(error("TILT=NONE\n1 1 1 2000000000 1"), "the number of vertical angles");
        VERIFY_CONTAINS(error(ldtText(0, {1, 1, 1}), "a.ldt"), "where an intensity should follow");
        VERIFY_CONTAINS(error(ldtText(4, {1, 1, 1}), "a.ldt"), "more intensities");
        VERIFY_CONTAINS(error(ldtText(7, {1}), "a.ldt"), "symmetry indicator is 7");
    }

    void makersFilesMatchAnIndependentReader()
    {
        SKIP_WITHOUT_SHARED();
        QFile expected(sharedPath("data/photometry/expected.tsv"));
        QVERIFY(expected.open(QIODevice::ReadOnly));
        const QByteArrayList rows = expected.readAll().split('\n').mid(1);
        QVERIFY(rows.size() > 30);
        for (const QByteArray& row : rows) {
            const QByteArrayList cells = row.split('\t');
            if (row.isEmpty())
                continue;
            const FileLink link = linkProfile(sharedPath("data/photometry/" + cells[0]));
            const Photometry& table = *link.photometry;
            const std::array ours{table.flux,
                                  table.peak(),
                                  table.candelaAt(0, 0),
                                  table.candelaAt(0, 30),
                                  table.candelaAt(90, 30),
                                  table.candelaAt(180, 30),
                                  table.candelaAt(270, 30),
                                  table.candelaAt(45, 60),
                                  table.candelaAt(0, 120)};
            for (int i = 0; i < std::ssize(ours); ++i)
                if (const QByteArray cell = cells.value(5 + i); !cell.isEmpty())
                    QVERIFY2(std::abs(ours[i] - cell.toDouble()) <= 1e-4 * cell.toDouble(),
                             cells[0] + ": " + QByteArray::number(ours[i]) + " is not " + cell);
        }
    }
};

QTEST_GUILESS_MAIN(ProfileTest)
#include "profile_test.moc"
