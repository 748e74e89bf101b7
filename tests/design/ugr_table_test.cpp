#include "render/design/ugr_table.h"
#include "render/formats/files.h"
#include "render/formats/profiles/profile.h"
#include "tests/support/compare.h"
#include "tests/support/paths.h"
#include "tests/support/scenes.h"

using namespace lampwright;
using namespace lampwright::test;

class UgrTableTest : public QObject {
    Q_OBJECT

    static Light panel(double lumens, const dvec2& size = dvec2(0.6))
    {
        return areaLight({0, 3, 0}, {0, -1, 0}, size, lumens);
    }

private slots:
    void theExampleOfCie190()
    {
        SKIP_WITHOUT_SHARED();
        Light sample = lightAt(LightType::Luminaire);
        sample.profile = withPhotometry({sharedPath("data/glare/sample_11.ldt")});
        const UgrTable table = ugrTableOf(sample);
        const QByteArrayList rows =
            readFile(sharedPath("data/glare/ugr_table_11_cie190.csv"), 1 << 16).trimmed().split('\n');
        QCOMPARE(rows.size(), 19);
        double worst = 0;
        for (int row = 0; row < 19; ++row) {
            for (int column = 0; column < 10; ++column) {
                const double ugr = (column < 5 ? table.crosswise : table.endwise).ugr[row][column % 5].value();
                worst = std::max(worst, std::abs(ugr - rows[row].split(',').at(column).toDouble()));
            }
        }
        qInfo("The worst of the 190 values is off by %.3f.", worst);
        VERIFY_NEAR(worst, 0, 0.3);
    }

    /// In 2H × 2H, the eye sees two panels, 1 m to either side, 3 m ahead and 2 m up.
    void aDiffusePanelInTheSmallestRoom()
    {
        constexpr double luminance = 3000;
        constexpr double lumens = pi * luminance * 0.36;
        constexpr double index = 3.702; // Guth's, between 3.25, 3.90, 3.30 and 3.90.
        const double glare = 2 * std::pow(luminance / index, 2) * 0.36 * 2 / std::pow(14, 1.5);

        // The form factor from a point to a parallel rectangle, a × b heights, under one of whose corners it is.
        const auto corner = [](double a, double b) {
            const auto half = [](double p, double q) { return p / std::hypot(1, p) * std::atan(q / std::hypot(1, p)); };
            return (half(a, b) + half(b, a)) / (2 * pi);
        };
        const double down = corner(0.5, 0.5) + 2 * corner(0.5, 1.5) + corner(1.5, 1.5);
        constexpr double across = 0.4153; // Between squares that are half their side apart.
        constexpr double out = (1 - across) / 2;
        for (size_t set = 0; set < ugrTableReflectances.size(); ++set) {
            dvec3 flux = 4 * lumens * dvec3(0, 1 - down, down);
            double bounced = 0;
            for (int bounce = 0; bounce < 30; ++bounce) {
                const dvec3 sent = ugrTableReflectances[set] * flux;
                flux = {out * sent.y + across * sent.z, (1 - across) * (sent.x + sent.z) + (1 - 2 * out) * sent.y,
                        out * sent.y + across * sent.x};
                bounced += flux.y;
            }
            const double expected = 8 * std::log10(pi / 4 * glare / (bounced / (4 * 4 * 2)));
            VERIFY_NEAR(ugrTableOf(panel(lumens)).crosswise.ugr[0][set].value(), expected, 0.03);
            VERIFY_NEAR(ugrTableOf(panel(lumens)).endwise.ugr[0][set].value(), expected, 0.03);
        }
    }

    void twiceTheFluxOrHalfTheAreaAddsEightLogTwo()
    {
        const double usual = ugrTableOf(panel(3000)).endwise.ugr[10][0].value();
        VERIFY_NEAR(ugrTableOf(panel(6000)).endwise.ugr[10][0].value() - usual, 2.408, 0.002);
        VERIFY_NEAR(ugrTableOf(panel(3000, {0.6, 0.3})).endwise.ugr[10][0].value() - usual, 2.408, 0.002);

        Light dimmed = panel(3000);
        dimmed.dimmer = 0.2;
        dimmed.enabled = false;
        QCOMPARE(ugrTableOf(dimmed).endwise.ugr[10][0].value(), usual);
    }

    void aTubeGlaresMoreFromItsSide()
    {
        Light tube = panel(3000, {1.2, 0.026});
        tube.shape = AreaShape::Tube;
        const UgrTable table = ugrTableOf(tube);
        QCOMPARE(table.crosswise.plane, 90);
        QVERIFY(table.crosswise.ugr[10][0].value() > table.endwise.ugr[10][0].value() + 1);
    }

    void aLopsidedLuminaireIsRatedFromItsWorseSide()
    {
        const auto throwing = [](double side) {
            return ugrTableOf(luminaire({0, 3, 0}, [side](double plane, double gamma) {
                return gamma < 80 ? 500 + 400 * side * std::cos(glm::radians(plane)) : 0;
            }));
        };
        VERIFY_NEAR(throwing(1).crosswise.ugr[8][0].value(), throwing(-1).crosswise.ugr[8][0].value(), 0.01);
        QVERIFY(throwing(1).crosswise.ugr[8][0].value() > throwing(0).crosswise.ugr[8][0].value() + 2);
    }

    void aNarrowBeamNeverReachesTheEye()
    {
        QVERIFY(!ugrTableOf(spotLight({0, 3, 0}, {0, -1, 0}, 1000, 20)).crosswise.ugr.back()[0]);
    }

    void onlyWhatHangsLevelInAnArraySuitsTheMethod()
    {
        QVERIFY(suitsUgrTable(panel(3000)));
        QVERIFY(!suitsUgrTable(panel(3000, {8, 0.02})));
        QVERIFY(!suitsUgrTable(areaLight({0, 2, 0}, {0, 1, 0}, dvec2(0.6), 3000)));
        QVERIFY(!suitsUgrTable(sunLight({0, -1, 0}, 1000)));
    }
};

QTEST_GUILESS_MAIN(UgrTableTest)
#include "ugr_table_test.moc"
