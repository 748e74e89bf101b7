#pragma once

#include "render/lights/traits.h"
#include "render/scene/bearing.h"
#include "ui/widgets/aim_rows.h"
#include "ui/widgets/panel_table.h"

// The means by which a property table is tailored for the panel.

namespace lampwright {

inline Value startingValue(const PropertyInfo& info)
{
    const double one = std::clamp(1.0, info.range.min, info.range.max);
    switch (info.kind) {
    case PropertyKind::Switch:
        return false;
    case PropertyKind::Number:
        return one;
    case PropertyKind::Pair:
    case PropertyKind::Counts:
        return dvec2(one);
    case PropertyKind::Vector:
    case PropertyKind::Direction:
    case PropertyKind::Color:
        return dvec3(one);
    default:
        return {};
    }
}

template <typename Owner>
class PanelTable {
public:
    using Getter = std::function<Value(const Owner&)>;

    PanelTable() { std::ranges::transform(propertiesOf<Owner>(), std::back_inserter(rows), &PanelTable::rowFor); }

    PanelRow<Owner>& operator[](const QString& key) { return *find(key); }

    void startGroup(const QString& heading, const QStringList& keys)
    {
        for (PanelRow<Owner>& row : rows)
            if (keys.contains(row.key))
                row.heading = heading;
    }

    void whenAbsent(const QString& key, const QString& text, const Value& start)
    {
        find(key)->absentText = text;
        find(key)->fallback = [start](const Owner&) { return start; };
    }

    /// For an optional value whose default is as good as a stated one, and so needs no checkbox.
    void alwaysShow(const QString& key, const Getter& inEffect)
    {
        for (PanelRow<Owner>& row : rows) {
            if (row.key == key) {
                row.optional = false;
                row.get = inEffect;
            }
        }
    }

    void insertAfter(const QString& key, const Property<Owner>& property)
    {
        rows.insert(find(key) + 1, rowFor(property));
    }

    void hideWhen(const QStringList& keys, const std::function<bool(const Owner&)>& isHidden)
    {
        for (PanelRow<Owner>& row : rows)
            if (keys.contains(row.key))
                row.appliesTo = [applies = row.appliesTo, isHidden](const Owner& owner) {
                    return applies(owner) && !isHidden(owner);
                };
    }

    std::vector<PanelRow<Owner>> rows;

private:
    static PanelRow<Owner> rowFor(const Property<Owner>& property)
    {
        return {property, {}, {}, [start = startingValue(property)](const Owner&) { return start; }};
    }

    auto find(const QString& key) { return std::ranges::find(rows, key, &PropertyInfo::key); }
};

inline bool showsItsRoll(const Light& light)
{
    return traitsOf(light).hasSize || light.gobo.isSet() || light.doors;
}

inline bool showsItsRoll(const Meter& meter)
{
    return meter.size.has_value();
}

/// Adds azimuth and elevation, of `direction` times `sign`, and puts roll in the place of `across`.
template <typename Owner>
void addBearingRows(PanelTable<Owner>& table, double sign, const QString& subject)
{
    const auto bearingOfOwner = [sign](const Owner& owner) {
        return bearingOf(sign * owner.direction, aimOf(owner.direction, owner.across).across);
    };
    const auto row = [&](double Bearing::* angle, const PropertyInfo& info) -> Property<Owner> {
        const auto set = [=](Owner& owner, const Value& value) {
            const Bearing from = bearingOfOwner(owner);
            Bearing to = from;
            to.*angle = std::get<double>(value);
            // Straight up or down, `across` is all that remembers the azimuth.
            if (findProperty(owner, "across") && (owner.across || showsItsRoll(owner) || std::abs(to.elevation) == 90))
                owner.across = turnBetween(from, to) * aimOf(owner.direction, owner.across).across;
            owner.direction = sign * length(owner.direction) * vectorOf(to) + 0.0;
        };
        return {info, [=](const Owner& owner) { return roundedToStep(bearingOfOwner(owner).*angle, 1e-9); }, set,
                table["direction"].appliesTo};
    };
    using enum PropertyKind;
    table.insertAfter(
        "direction",
        row(&Bearing::azimuth,
            {"azimuth", "Azimuth", Number, "°", {}, subject + ", clockwise from −Z as seen from above: +X is 90°."}));
    table.insertAfter(
        "azimuth",
        row(&Bearing::elevation, {"elevation", "Elevation", Number, "°", {-90, 90}, subject + ": 90° is overhead."}));
    table.insertAfter("across", rollRow<Owner>(table["across"].appliesTo));
    std::erase_if(table.rows, [](const PanelRow<Owner>& one) { return one.key == "across"; });
}

template <typename Owner>
void addSubjectRows(PanelTable<Owner>& table)
{
    QString last = "follows";
    for (const Property<Owner>& row : standRows<Owner>())
        table.insertAfter(std::exchange(last, row.key), row);
    table.hideWhen({"direction", "azimuth", "elevation", "rotation"}, hasSubject<Owner>);
    table.hideWhen({"follows", "catches"}, std::not_fn(hasSubject<Owner>));
    table["subject"].absentText = "No";
    table.startGroup("Subject", {"subject"});
}

void tailor(PanelTable<Light>& table);

} // namespace lampwright
