#include "tests/support/dice.h"
#include "tests/support/paths.h"
#include "tests/support/seeds.h"
#include "tests/support/sky_promises.h"

#include <QDir>

using namespace lampwright;
using namespace lampwright::test;

/// The fuzzers' seeds, damaged at random. Each is refused with an Error, or else is fit to light with.
class SkyMutationTest : public QObject, Dice {
    Q_OBJECT

    QByteArray damaged(QByteArray bytes)
    {
        static const QByteArrayList pieces{",", "\n", "\r", "\"", "-", "9999", "nan", "1e400", "\xFF\xFF", "\2\2", ";"};
        for (int edits = 1 + below(3); edits > 0 && !bytes.isEmpty(); --edits) {
            const int at = below(static_cast<int>(bytes.size()));
            const int kind = below(8);
            if (kind < 4)
                bytes[at] = static_cast<char>(kind == 0 ? '0' + below(10) : below(256));
            else if (kind < 7)
                bytes.replace(at, below(4), kind == 4 ? bytes.mid(at / 2, 40) : pieces[below(pieces.size())]);
            else
                bytes.truncate(at);
        }
        return bytes;
    }

    void mutate(const QString& reader, int tries, const char* (*brokenPromiseOf)(const QByteArray&))
    {
        QFETCH(int, seed);
        reseed(seed);
        int read = 0;
        int refused = 0;
        for (const QFileInfo& file : QDir(sourcePath("tests/fuzz/seeds/" + reader)).entryInfoList(QDir::Files)) {
            const QByteArray whole = readFile(file.filePath(), 1 << 20);
            QVERIFY(!brokenPromiseOf(whole));
            for (int i = 0; i < tries; ++i) {
                try {
                    const char* broken = brokenPromiseOf(damaged(whole));
                    QVERIFY2(!broken, qPrintable(file.fileName() + ": " + broken));
                    ++read;
                } catch (const Error& error) {
                    QVERIFY(!error.message().isEmpty());
                    ++refused;
                }
            }
        }
        QVERIFY(read > 0 && refused > 0);
    }

private slots:
    void oddFirstLinesKeepTheirPlace()
    {
        const QByteArray whole = readFile(sourcePath("tests/fuzz/seeds/epw/leap-day.epw"), 1 << 20);
        for (const QByteArray& text : {QByteArray("sep=,\r\n" + whole), QByteArray(whole).replace("201.0", "201.0,Csb"),
                                       QByteArray(whole).replace("201.0", "201,Csb").replace("Made Up", "Made, Up")}) {
            const Weather weather = parseEpw(text);
            QCOMPARE(dvec3(weather.latitude, weather.longitude, weather.utcOffset), dvec3(41.98, -87.92, -6));
        }
    }

    void weather_data() { addSeedRows(1); }
    void weather() { mutate("epw", 400, brokenPromiseOfWeather); }

    void images_data() { addSeedRows(1); }
    void images() { mutate("hdr", 40, brokenPromiseOfSkyImage); }
};

QTEST_GUILESS_MAIN(SkyMutationTest)
#include "sky_mutation_test.moc"
