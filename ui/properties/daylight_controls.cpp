#include "ui/properties/daylight_controls.h"

#include "render/design/cities.h"
#include "render/scene/sun.h"
#include "ui/properties/strip_slider.h"
#include "ui/widgets/choice_box.h"
#include "ui/widgets/clock_text.h"
#include "ui/widgets/small_parts.h"

#include <QBoxLayout>
#include <QDate>
#include <QLabel>

namespace lampwright {
namespace {

/// In minutes.
class DaySlider : public StripSlider {
public:
    DaySlider(Document& document, const Binding& binding) : StripSlider(document, binding) {}

protected:
    Scale scaleOf(const Light& sun) const override
    {
        Scale scale{24 * 60, 5, 60, 60 * sun.hour};
        const SunHours hours = sunHoursOf(sun);
        if (hours.rise && hours.set && std::abs(*hours.set - *hours.rise) < 3.5) {
            // Too near each other for a label each.
            scale.labels.emplace_back(30 * (*hours.rise + *hours.set),
                                      minuteText(std::min(*hours.rise, *hours.set)) + "–" +
                                          minuteText(std::max(*hours.rise, *hours.set)));
            return scale;
        }
        for (const std::optional<double>& hour : {hours.rise, hours.set})
            if (hour)
                scale.labels.emplace_back(60 * *hour, minuteText(*hour));
        if (scale.labels.empty())
            scale.labels.emplace_back(12 * 60, sunPositionAt(sun, hours.noon).elevation > 0 ? "The sun does not set"
                                                                                            : "The sun does not rise");
        return scale;
    }

    Value valueAt(const Light& /*sun*/, int minute) const override { return minute / 60.0; }
    double elevationAt(const Light& sun, int minute) const override
    {
        return sunPositionAt(sun, minute / 60.0).elevation;
    }

private:
    static QString minuteText(double hour) { return clockText(std::round(60 * hour) / 60); }
};

/// In days since New Year.
class YearSlider : public StripSlider {
public:
    YearSlider(Document& document, const Binding& binding) : StripSlider(document, binding) {}

protected:
    Scale scaleOf(const Light& sun) const override
    {
        const QDate date = QDate::fromString(sun.date, Qt::ISODate);
        Scale scale{date.daysInYear() - 1, 1, 30, date.dayOfYear() - 1.0};
        for (int month = 1; month <= 12; ++month)
            scale.labels.emplace_back(QDate(date.year(), month, 15).dayOfYear(),
                                      QLocale::c().monthName(month, QLocale::ShortFormat).left(1));
        return scale;
    }

    Value valueAt(const Light& sun, int day) const override { return dateAt(sun, day); }
    double elevationAt(const Light& sun, int day) const override
    {
        Light then = sun;
        then.date = dateAt(sun, day);
        return sunPositionAt(then, sun.hour).elevation;
    }

private:
    static QString dateAt(const Light& sun, int day)
    {
        return QDate(QDate::fromString(sun.date, Qt::ISODate).year(), 1, 1).addDays(day).toString(Qt::ISODate);
    }
};

class CityPicker : public Companion {
public:
    CityPicker(Document& document, const Binding& binding);

    void refresh() override;

private:
    ChoiceBox* m_cities = new ChoiceBox;
    QLabel* m_position = plainLabel({}, "muted");
    QLabel* m_doubt = plainLabel({}, "warning");
};

CityPicker::CityPicker(Document& document, const Binding& binding) : Companion(document, binding)
{
    m_cities->setObjectName("sun.city");
    m_cities->setAccessibleName("City");
    m_cities->setToolTip("Sets latitude, longitude and UTC offset. The offset then follows the city's summer time.");
    m_cities->setPlaceholderText("Take these from a city…");
    for (const City& city : cities())
        m_cities->addItem(city.name);
    connect(m_cities, &QComboBox::activated, this, [this](int index) {
        editSelectedLights("Change Place", [index](Light& sun) { moveToCity(sun, cities()[index]); });
    });
    m_position->setObjectName("sun.position");
    m_doubt->setObjectName("sun.doubt");
    m_doubt->setWordWrap(true);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 3);
    column->setSpacing(4);
    column->addWidget(m_cities);
    column->addWidget(m_doubt);
    column->addWidget(m_position);
}

void CityPicker::refresh()
{
    const Light* sun = activeLight();
    if (!sun)
        return;
    const City* city = cityOf(*sun);
    m_cities->setCurrentIndex(city ? static_cast<int>(city - cities().data()) : -1);
    const auto [azimuth, elevation] = sunPositionAt(*sun, sun->hour);
    m_position->setText(elevation > 0
                            ? QString("Azimuth %L1°, elevation %L2°").arg(azimuth, 0, 'f', 1).arg(elevation, 0, 'f', 1)
                            : "Below the horizon, so it gives no light.");
    // The clocks of western China, the furthest from their sun, are a little over three hours ahead of it.
    const double hoursAhead = std::remainder(sun->utcOffset - sun->longitude / 15, 24);
    m_doubt->setText("No clock at this longitude has that offset. West and behind UTC are both below 0.");
    m_doubt->setHidden(std::abs(hoursAhead) < 3.5);
}

} // namespace

Companion* newDaySlider(Document& document, const Binding& binding)
{
    return new DaySlider(document, binding);
}

Companion* newYearSlider(Document& document, const Binding& binding)
{
    return new YearSlider(document, binding);
}

Companion* newCityPicker(Document& document, const Binding& binding)
{
    return new CityPicker(document, binding);
}

} // namespace lampwright
