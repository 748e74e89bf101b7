#pragma once

#include "render/formats/import.h"
#include "tests/support/scratch.h"

#include <QRegularExpression>

namespace lampwright::test {

/// Writes IFC4 files. Entities may be given inside each other, as "{BLOCK({AXIS2PLACEMENT3D(…)},1,2,3)}", without the
/// letters IFC.
class IfcText {
public:
    QString units = "{SIUNIT(*,.LENGTHUNIT.,$,.METRE.)},{SIUNIT(*,.PLANEANGLEUNIT.,$,.RADIAN.)}";
    QString world = at("0,0,0");
    QString north = "$";

    static QString point(const QString& numbers) { return "{CARTESIANPOINT((" + numbers + "))}"; }
    static QString direction(const QString& numbers) { return "{DIRECTION((" + numbers + "))}"; }

    static QString at(const QString& origin, const QString& z = "0,0,1", const QString& x = "1,0,0")
    {
        return "{AXIS2PLACEMENT3D(" + point(origin) + ',' + direction(z) + ',' + direction(x) + ")}";
    }

    /// Of points that spaces part.
    static QString points(const QString& list)
    {
        QStringList all = list.split(' ');
        std::ranges::transform(all, all.begin(), point);
        return '(' + all.join(',') + ')';
    }

    static QString polyline(const QString& list) { return "{POLYLINE(" + points(list) + ")}"; }
    static QString block(const QString& corner, const QString& size)
    {
        return "{BLOCK(" + at(corner) + ',' + size + ")}";
    }

    static QString extruded(const QString& profile, double depth)
    {
        return QString("{EXTRUDEDAREASOLID(%1,$,%2,%3)}").arg(profile, direction("0,0,1")).arg(depth);
    }

    static QString style(const QString& name, const QString& rgb, double transparency = 0)
    {
        return QString("{SURFACESTYLE('%1',.BOTH.,({SURFACESTYLESHADING({COLOURRGB($,%2)},%3)}))}")
            .arg(name, rgb)
            .arg(transparency);
    }

    static QString body(const QString& items, const QString& identifier = "Body")
    {
        return "{SHAPEREPRESENTATION(#1,'" + identifier + "',$,(" + items + "))}";
    }

    /// Returns a reference to the outermost entity.
    QString add(QString text)
    {
        static const QRegularExpression innermost("\\{([^{}]*)\\}");
        for (auto match = innermost.match(text); match.hasMatch(); match = innermost.match(text)) {
            m_data += QString("#%1=IFC%2;\n").arg(++m_count).arg(match.captured(1));
            text.replace(match.capturedStart(), match.capturedLength(), QString("#%1").arg(m_count));
        }
        return text;
    }

    QString styled(const QString& item, const QString& style)
    {
        const QString added = add(item);
        add("{STYLEDITEM(" + added + ",(" + style + "),$)}");
        return added;
    }

    QString element(const QString& type, const QString& name, const QString& items, const QString& place = "$")
    {
        return add(QString("{%1('guid%2',$,'%3',$,$,%4,%5,$,$)}")
                       .arg(type, QString::number(m_count), name, place,
                            items.isEmpty() ? "$" : "{PRODUCTDEFINITIONSHAPE($,$,(" + body(items) + "))}"));
    }

    void relate(const QString& type, const QString& ends) { add("{REL" + type + "('',$,$,$," + ends + ")}"); }
    void cut(const QString& host, const QString& items)
    {
        relate("VOIDSELEMENT", host + ',' + element("OPENINGELEMENT", "", items));
    }

    QString material(const QString& name, const QString& style)
    {
        const QString added = add("{MATERIAL('" + name + "',$,$)}");
        add("{MATERIALDEFINITIONREPRESENTATION($,$,({STYLEDREPRESENTATION(#1,$,$,({STYLEDITEM($,(" + style +
            "),$)}))})," + added + ")}");
        return added;
    }

    QByteArray bytes() const
    {
        IfcText whole = *this;
        const QString axes = whole.add(world) + ',' + whole.add(north);
        whole.add("{PROJECT('',$,'Project',$,$,$,$,(#1),{UNITASSIGNMENT((" + units + "))})}");
        return ("ISO-10303-21;\nHEADER;\nFILE_SCHEMA(('IFC4'));\nENDSEC;\nDATA;\n#1=IFCGEOMETRICREPRESENTATIONCONTEXT($"
                ",'Model',3,1.E-5," +
                axes + ");\n" + whole.m_data + "ENDSEC;\nEND-ISO-10303-21;\n")
            .toUtf8();
    }

    ImportedModel imported() const { return importModel(Scratch().write("building.ifc", bytes())); }
    Model model() const { return *imported().object.model.model; }

private:
    QString m_data;
    int m_count = 1;
};

} // namespace lampwright::test
