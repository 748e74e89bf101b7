#include "render/scene/property.h"

#include <QDate>
#include <QLocale>

#include <algorithm>

namespace lampwright {
namespace {

std::vector<double> numbersOf(const Value& value)
{
    if (const auto* number = std::get_if<double>(&value))
        return {*number};
    if (const auto* pair = std::get_if<dvec2>(&value))
        return {pair->x, pair->y};
    if (const auto* vector = std::get_if<dvec3>(&value))
        return {vector->x, vector->y, vector->z};
    return {};
}

std::optional<QString> formProblem(PropertyKind kind, const Value& value)
{
    const auto unless = [](bool fits, const char* form) {
        return fits ? std::nullopt : std::optional(QString("must be ") + form);
    };
    const auto* pair = std::get_if<dvec2>(&value);
    const auto* vector = std::get_if<dvec3>(&value);
    const auto* text = std::get_if<QString>(&value);
    switch (kind) {
    case PropertyKind::Switch:
        return unless(std::holds_alternative<bool>(value), "true or false");
    case PropertyKind::Number:
        return unless(std::holds_alternative<double>(value), "a number");
    case PropertyKind::Pair:
        return unless(pair != nullptr, "a list of two numbers");
    case PropertyKind::Counts:
        return unless(pair && *pair == floor(*pair), "a list of two whole numbers");
    case PropertyKind::Vector:
    case PropertyKind::Color:
        return unless(vector != nullptr, "a list of three numbers");
    case PropertyKind::Direction:
        return unless(vector && *vector != dvec3(0), "a list of three numbers that are not all zero");
    case PropertyKind::Text:
    case PropertyKind::Choice:
        return unless(text != nullptr, "text");
    case PropertyKind::Date:
        return unless(text && text->size() == 10 && QDate::fromString(*text, Qt::ISODate).isValid(),
                      "a date such as \"2025-06-21\"");
    case PropertyKind::Names:
        return unless(std::holds_alternative<QStringList>(value), "a list of names");
    case PropertyKind::Model:
    case PropertyKind::Profile:
    case PropertyKind::Image:
    case PropertyKind::FloorPlan:
    case PropertyKind::SkyImage:
    case PropertyKind::WeatherFile:
        return unless(std::holds_alternative<FileLink>(value), "a file's path");
    }
    return {};
}

} // namespace

std::optional<QString> PropertyInfo::problemWith(const Value& value) const
{
    if (optional && std::holds_alternative<std::monostate>(value))
        return {};
    if (std::optional<QString> problem = formProblem(kind, value))
        return problem;
    if (kind == PropertyKind::Choice && !choices.contains(std::get<QString>(value)))
        return "must be one of " + choices.join(", ");
    for (const double number : numbersOf(value)) {
        const bool startsAboveZero = range.excludesZero && range.min == 0;
        if (number == 0 && range.excludesZero && !startsAboveZero)
            return "must not be zero";
        if (range.whole && number != std::floor(number))
            return "must be a whole number";
        if (std::isnan(number) || number < range.min || number > range.max || (number == 0 && startsAboveZero))
            return QString(startsAboveZero ? "must be above %1 and at most %2" : "must be from %1 to %2")
                .arg(describe(range.min), describe(range.max));
    }
    return {};
}

QString describe(const Value& value)
{
    if (const auto* flag = std::get_if<bool>(&value))
        return *flag ? "true" : "false";
    if (const auto* text = std::get_if<QString>(&value))
        return '"' + *text + '"';
    if (const auto* link = std::get_if<FileLink>(&value))
        return '"' + link->path + '"';
    if (const auto* names = std::get_if<QStringList>(&value))
        return names->isEmpty() ? QString("[]") : "[\"" + names->join("\", \"") + "\"]";
    QStringList numbers;
    for (const double number : numbersOf(value))
        numbers << QString::number(number, 'g', QLocale::FloatingPointShortest);
    return numbers.size() > 1 ? '[' + numbers.join(", ") + ']' : numbers.value(0, "null");
}

} // namespace lampwright
