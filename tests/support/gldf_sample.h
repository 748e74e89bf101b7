#pragma once

#include <QByteArray>
#include <QString>

#include <map>

namespace lampwright::test {

/// An EULUMDAT file with 100 cd/klm everywhere below its horizon and none above, so it gives 20π% of its lamps' flux.
/// `lamps` is the six lines of its one set, parted by |.
QByteArray evenLdt(const QByteArray& lamps = "1|LED|1000|3000|80|10");

/// The parts of a GLDF file, as XML. Its one photometry, "even", is evenLdt().
struct GldfSample {
    QByteArray sources;
    QByteArray equipments;
    QByteArray emitters;
    QByteArray geometries;
    QByteArray variants;
    QByteArray fileList = R"(<File id="ldt" contentType="ldc/eulumdat" type="localFileName">even.ldt</File>)";
    QByteArray photometries = R"(<Photometry id="even"><PhotometryFileReference fileId="ldt"/></Photometry>)";
    std::map<QString, QByteArray> files{{"ldc/even.ldt", evenLdt()}};

    /// An emitter and its fixed source, both with that id. `more` goes into the <FixedLightEmitter>.
    void addEmitter(const QString& id, int lumens, int watts, int kelvin, int cri, const QString& more = {});
    /// `geometry` is what its <Geometry> holds.
    void addVariant(const QString& name, const QString& geometry);

    QByteArray productXml() const;
    QByteArray zipped() const;
};

/// The product "Halo", with the variants "Halo warm" (2000 lm, 20 W, 2700 K, Ra 90) and "Halo cool #2" (5000 lm, 40 W,
/// 5000 K, Ra 70).
GldfSample haloSample();

} // namespace lampwright::test
