#include "tests/support/gldf_sample.h"

#include "render/formats/zip.h"

namespace lampwright::test {

QByteArray evenLdt(const QByteArray& lamps)
{
    return QByteArray("Table maker|1|1|1|0|2|90||Table name||||100|0|10|80|0|0|0|0|0|100|62.8|1|0|1|" + lamps + '|' +
                      QByteArray("0|").repeated(10) + "0|0|90|100|100|")
        .replace('|', "\r\n");
}

void GldfSample::addEmitter(const QString& id, int lumens, int watts, int kelvin, int cri, const QString& more)
{
    sources += QString(R"(<FixedLightSource id="%1"><RatedInputPower>%2</RatedInputPower><ColorInformation>)"
                       "<ColorRenderingIndex>%3</ColorRenderingIndex><CorrelatedColorTemperature>%4"
                       "</CorrelatedColorTemperature></ColorInformation></FixedLightSource>")
                   .arg(id)
                   .arg(watts)
                   .arg(cri)
                   .arg(kelvin)
                   .toUtf8();
    emitters += QString(R"(<Emitter id="%1"><FixedLightEmitter>%2<PhotometryReference photometryId="even"/>)"
                        R"(<LightSourceReference fixedLightSourceId="%1"/><RatedLuminousFlux>%3</RatedLuminousFlux>)"
                        "</FixedLightEmitter></Emitter>")
                    .arg(id, more)
                    .arg(lumens)
                    .toUtf8();
}

void GldfSample::addVariant(const QString& name, const QString& geometry)
{
    variants += QString(R"(<Variant id="v%1"><Name><Locale language="de">Anders</Locale><Locale language="en">%2)"
                        "</Locale></Name><Geometry>%3</Geometry></Variant>")
                    .arg(QString::number(variants.size()), name, geometry)
                    .toUtf8();
}

QByteArray GldfSample::productXml() const
{
    const auto tagged = [](const QByteArray& tag, const QByteArray& content) {
        return content.isEmpty() ? QByteArray() : '<' + tag + '>' + content + "</" + tag + ">\n";
    };
    return "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n" +
           tagged("Root", tagged("Header", tagged("Manufacturer", "Müller &amp; Co")) +
                              tagged("GeneralDefinitions",
                                     tagged("Files", fileList) + tagged("Photometries", photometries) +
                                         tagged("LightSources", sources) + tagged("Equipments", equipments) +
                                         tagged("Emitters", emitters) + tagged("Geometries", geometries)) +
                              tagged("ProductDefinitions",
                                     tagged("ProductMetaData", R"(<Name><Locale language="en">Halo</Locale></Name>)") +
                                         tagged("Variants", variants)));
}

QByteArray GldfSample::zipped() const
{
    std::map<QString, QByteArray> all = files;
    all["product.xml"] = productXml();
    return zipOf(all);
}

GldfSample haloSample()
{
    GldfSample sample;
    sample.addEmitter("warm", 2000, 20, 2700, 90);
    sample.addEmitter("cool", 5000, 40, 5000, 70);
    sample.addVariant("Halo warm", R"(<EmitterReference emitterId="warm"/>)");
    sample.addVariant("Halo cool #2", R"(<EmitterReference emitterId="cool"/>)");
    return sample;
}

} // namespace lampwright::test
