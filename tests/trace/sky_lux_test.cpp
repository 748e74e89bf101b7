#include "render/scene/sky.h"
#include "render/trace/apertures.h"
#include "render/trace/meter_shares.h"
#include "render/trace/traced_picture.h"
#include "tests/support/daylight.h"
#include "tests/support/paths.h"
#include "tests/trace/readings.h"

#include <QFile>

using namespace lampwright;
using namespace lampwright::test;

namespace {

/// CIE 171's cases 5.9 to 5.12, with its south wall at z = 4.
struct CieCase {
    CieCase(const QString& name, const QString& variant)
        : isGlazed(name == "5.10" || name == "5.12"),
          low(variant == "1x1"   ? dvec3(1.5, 3, 1.5)
              : variant == "4x4" ? dvec3(0, 3, 0)
              : variant == "2x1" ? dvec3(1, 1, 4)
                                 : dvec3(0, 0, 4)),
          high(low.z < 4 ? dvec3(4 - low.x, 3, 4 - low.z) : dvec3(4 - low.x, 3 - low.y, 4))
    {
    }

    std::vector<double> percentsAt(int type, const std::vector<Meter>& meters) const
    {
        Scene scene{.objects = boxWithHole({4, 3, 4}, low, high, 0), .lights = {cieSkyLight(type)}, .meters = meters};
        scene.lights[0].ground = 0.3;
        if (isGlazed)
            scene.objects.push_back(rectangleBetween(low, high, paneOf(0.88)));
        std::vector<double> percents;
        MeterShares shares({.precision = 0.4});
        shares.update(scene);
        shares.settle();
        for (const MeterReading& reading : shares.readings())
            percents.push_back(reading.points[0].settled ? reading.points[0].lux / 100 : -1);
        return percents;
    }

    bool isGlazed;
    dvec3 low;
    dvec3 high;
};

using CieRows = std::map<std::tuple<QString, QString, int>, std::pair<std::vector<Meter>, std::vector<double>>>;

CieRows cieRows()
{
    QFile file(sourcePath("tests/data/daylight/cie171.csv"));
    CieRows rows;
    const QString text = file.open(QIODevice::ReadOnly) ? file.readAll() : "";
    for (const QString& line : text.split('\n', Qt::SkipEmptyParts).mid(1)) {
        const QStringList cell = line.split(',');
        const auto vectorAt = [&](int i) {
            return dvec3(cell[i].toDouble(), cell[i + 2].toDouble(), -cell[i + 1].toDouble());
        };
        auto& [meters, percents] = rows[{cell[0], cell[1], cell[2].toInt()}];
        meters.push_back(pointMeter(vectorAt(4) + dvec3(0, 0, 4), vectorAt(7)));
        percents.push_back(cell[10].toDouble());
    }
    return rows;
}

/// A thin pane of index 1.52 that passes 0.88 head-on, by Fresnel's equations.
double paneTransmittance(double cosine)
{
    const double inner = std::sqrt(1 - (1 - cosine * cosine) / (1.52 * 1.52));
    const double bulk = std::pow(0.9584, 1 / inner);
    double sum = 0;
    for (const double index : {1.52, 1 / 1.52}) {
        const double r = std::pow((cosine - index * inner) / (cosine + index * inner), 2);
        sum += (1 - r) * (1 - r) * bulk / (1 - r * r * bulk * bulk) / 2;
    }
    return sum;
}

/// By quadrature over the opening. `sky_test` holds the skies' shapes to the standard.
double expectedPercent(const CieCase& room, int type, const Meter& meter)
{
    const Emitter sky = emitterOf(cieSkyLight(type));
    const dvec3 across(room.high.x - room.low.x, 0, 0);
    const dvec3 along = room.high - room.low - across;
    const dvec3 area = cross(across, along);
    constexpr int columns = 64;
    constexpr int rows = 96; // The horizon falls between two of them at every point.
    double sum = 0;
    for (int i = 0; i < columns * rows; ++i) {
        const dvec2 place = (dvec2(ivec2(i % columns, i / columns)) + 0.5) / dvec2(columns, rows);
        const dvec3 way = room.low + place.x * across + place.y * along - meter.position;
        const dvec3 direction = normalize(way);
        const double cosine = std::abs(dot(direction, normalize(area)));
        const double luminance = direction.y < 0 ? 0.3 / pi : sky.sky()->luminanceFrom(direction).g;
        sum += luminance * std::max(dot(direction, meter.direction), 0.0) * cosine / dot(way, way) *
               (room.isGlazed ? paneTransmittance(cosine) : 1);
    }
    return 100 * sum * length(area) / (columns * rows);
}

/// 3.6 × 8.4 × 2.8 m, with a window of 3 × 1.5 m to the south.
Scene sideLitOffice()
{
    Room room;
    room.outline = {{0, 0}, {3.6, 0}, {3.6, -8.4}, {0, -8.4}};
    room.thickness = 0.001;
    room.openings = {{.start = 0.3, .size = dvec2(3, 1.5), .sill = 1}};
    Scene scene{.lights = {cieSkyLight(16)}, .rooms = {room}};
    scene.lights[0].ground = 0.2;
    scene.meters = {gridMeter({1.8, 0.76, -4.2}, upwards, {3.6, 8.4}, {6, 14})};
    return scene;
}

} // namespace

class SkyLuxTest : public QObject {
    Q_OBJECT

private slots:
    void meetsTheTablesOfCie171()
    {
        const CieRows rows = cieRows();
        QCOMPARE(rows.size(), 32);
        for (const auto& [key, row] : rows) {
            const auto& [name, variant, type] = key;
            const std::vector<double> percents = CieCase(name, variant).percentsAt(type, row.first);
            for (size_t i = 0; i < percents.size(); ++i)
                VERIFY_NEAR(percents[i], row.second[i], std::max(0.01 * row.second[i], 0.01));
        }
    }

    void meetsCie171ForTheOtherSkies()
    {
        for (const auto& [key, row] : cieRows()) {
            if (std::get<int>(key) != 1)
                continue;
            const CieCase room(std::get<0>(key), std::get<1>(key));
            for (const int type : {2, 3, 4, 6, 7, 8, 9, 10, 11, 13, 14, 15}) {
                // Each sky takes a quarter of the points, in turn.
                std::vector<Meter> meters;
                for (size_t i = type % 4; i < row.first.size(); i += 4)
                    meters.push_back(row.first[i]);
                const std::vector<double> percents = room.percentsAt(type, meters);
                for (size_t i = 0; i < meters.size(); ++i) {
                    const double expected = expectedPercent(room, type, meters[i]);
                    VERIFY_NEAR(percents[i], expected, std::max(0.01 * expected, 0.01));
                }
            }
        }
    }

    /// Radiance gives a mean daylight factor of 3.24% and a median of 1.19%.
    void bouncesAsInRadiance()
    {
        const MeterReading reading = measure(sideLitOffice())[0];
        std::vector<double> lux;
        lux.reserve(reading.points.size());
        for (const PointReading& point : reading.points)
            lux.push_back(point.lux);
        std::ranges::sort(lux);
        QCOMPARE(reading.unsettled, 0);
        VERIFY_WITHIN_PERCENT(std::reduce(lux.begin(), lux.end()) / 84, 324, 1.5);
        VERIFY_WITHIN_PERCENT((lux[41] + lux[42]) / 2, 119, 2.5);
    }

    /// Under an even sky, white surfaces change nothing, and a black one shows that much less of it.
    void aWhiteWorldIsAsBrightAsItsSky()
    {
        Scene scene{.objects = boxWithHole({3, 3, 3}, {1, 3, 1}, {2, 3, 2}, 1),
                    .lights = {imageSkyLight(panoramaPicture({8, 4}, [](const dvec3&) { return vec3(1); }))}};
        VERIFY_WITHIN_PERCENT(readAt(scene, {0.5, 1, 0.5}, downwards, {.precision = 0.4}).lux, 1000 * pi, 1.5);
        scene.objects = {matte(Shape::Sphere, dvec3(1), dvec3(0), 0)};
        VERIFY_WITHIN_PERCENT(readAt(scene, {0, -1, 0}).lux, 750 * pi, 0.5);
    }

    /// The same holds behind a small window with a deep reveal.
    void aWhiteRoomIsAsBrightAsItsSky()
    {
        Room room;
        room.outline = {{0, 0}, {1.5, 0}, {1.5, 1.5}, {0, 1.5}};
        room.height = 1.5;
        room.thickness = 0.4;
        room.reflectance = {1, 1, 1};
        room.openings = {{.type = OpeningType::Gap, .start = 0.3, .size = dvec2(0.8), .sill = 0.4}};
        const Scene scene{.lights = {imageSkyLight(panoramaPicture({8, 4}, [](const dvec3&) { return vec3(1); }))},
                          .rooms = {room}};
        VERIFY_WITHIN_PERCENT(readAt(scene, {0.7, 0.7, 1}, {0, 0, -1}, {.precision = 0.3}).lux, 1000 * pi, 1);
    }

    void findsTheWindow()
    {
        const RayScene rays(boxWithHole({6, 3, 5}, {1, 1, 5}, {1.6, 1.8, 5}, 0.5));
        const std::vector<Aperture> found = findApertures(rays, scout(rays, {{MeterPoint{{3, 1, 2}}.sensorIn(rays)}}));
        QCOMPARE(found.size(), 1);
        VERIFY_NEAR(distance(dvec3(found[0].centre) + rays.origin(), {1.3, 1.4, 5}), 0, 0.02);
        QVERIFY(found[0].area() > 0.48 && found[0].area() < 0.7);
    }

    /// A cap of the sky of half angle a and luminance L gives π L sin²a.
    void findsALampInAnImage()
    {
        const Picture picture = panoramaPicture(
            {512, 256}, [](const dvec3& way) { return vec3(way.y > std::cos(pi * 16 / 256) ? 100 : 0); });
        const Scene scene{.objects = {matte(Shape::Plane, {2000, 1, 2000}, dvec3(0), 0.5)},
                          .lights = {imageSkyLight(picture)}};
        const double lux = 1e5 * pi * std::pow(std::sin(pi / 16), 2);
        VERIFY_WITHIN_PERCENT(readAt(scene, {0, 1, 0}).lux, lux, 0.3);
        VERIFY_WITHIN_PERCENT(readAt(scene, {0, 1, 0}, downwards).lux, lux / 2, 0.5);
    }

    void sharesHoldSkyAndSun()
    {
        Scene scene{.lights = {cieSkyLight(12, 30), pointLight({0, 1, 0}, 100)}, .meters = {pointMeter(dvec3(0))}};
        scene.lights[0].sunlight = 20'000;
        MeterShares shares;
        shares.update(scene);
        shares.settle();
        VERIFY_WITHIN_PERCENT(shares.meanShares(scene.meters[0].id)[0], 20'000, 0.01);
        VERIFY_WITHIN_PERCENT(shares.meanShares(scene.meters[0].id)[1], 100, 0.01);
        scene.lights[0].dimmer = 0.5;
        VERIFY_WITHIN_PERCENT(shares.shareAt(scene.meters[0].id, scene.lights[0])[0], 10'000, 0.01);
        shares.update(scene);
        QVERIFY(shares.isDone());
        VERIFY_WITHIN_PERCENT(shares.readings()[0].points[0].lux, 10'100, 0.01);
    }

    void picturesShowItThroughGlassAndInMirrors()
    {
        Scene scene{
            .camera = {.position = dvec3(0), .target = {0, 0, -1}, .fov = 1},
            .lights = {imageSkyLight(panoramaPicture({256, 128}, [](const dvec3& way) { return vec3(2 + way.z); }))}};
        const auto seen = [&] {
            TracedPicture traced(scene, {1, 1}, View::Lit);
            traced.refine(4096);
            return traced.picture().pixels[0].g;
        };
        VERIFY_WITHIN_PERCENT(seen(), 1000, 0.1);
        // Head-on, such a pane reflects 7.85%.
        scene.objects = {rectangleBetween({-1, -1, -1}, {1, 1, -1}, paneOf(0.88))};
        VERIFY_WITHIN_PERCENT(seen(), 880 + 0.0785 * 3000, 1);
        scene.lights[0].isBackground = false;
        VERIFY_WITHIN_PERCENT(seen(), 0.0785 * 3000, 3);
        scene.objects[0].material = {.color = dvec3(1), .roughness = 0, .metallic = 1};
        VERIFY_WITHIN_PERCENT(seen(), 3000, 1);
    }
};

QTEST_GUILESS_MAIN(SkyLuxTest)
#include "sky_lux_test.moc"
