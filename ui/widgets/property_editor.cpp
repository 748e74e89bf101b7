#include "ui/widgets/property_editor.h"

#include "render/scene/error.h"
#include "render/scene/words.h"
#include "ui/theme.h"
#include "ui/widgets/choice_box.h"
#include "ui/widgets/clock_text.h"
#include "ui/widgets/color_button.h"
#include "ui/widgets/name_fields.h"
#include "ui/widgets/number_field.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QCheckBox>

namespace lampwright {
namespace {

class TextField : public LineField {
public:
    TextField(Document& document, const Binding& binding) : m_document(document), m_binding(binding) {}

protected:
    Content content() const override
    {
        const std::optional<Value> value = m_binding.commonValue(m_document.scene());
        const auto* text = value ? std::get_if<QString>(&*value) : nullptr;
        return text ? Content{*text, "None"} : Content{{}, "Mixed"};
    }

    void applyText(const QString& typed) override { m_binding.assign(m_document, typed); }

private:
    Document& m_document;
    const Binding& m_binding;
};

class ClockField : public LineField {
public:
    ClockField(Document& document, const Binding& binding) : m_document(document), m_binding(binding) {}

protected:
    Content content() const override
    {
        const Value value = m_binding.commonValue(m_document.scene()).value_or(Value());
        const auto* hour = std::get_if<double>(&value);
        return {hour ? clockText(*hour) : QString(), "Mixed"};
    }

    void applyText(const QString& typed) override
    {
        try {
            m_binding.assign(m_document, parseClock(typed));
        } catch (const Error& error) {
            emit m_document.editRefused(error.message());
        }
    }

private:
    Document& m_document;
    const Binding& m_binding;
};

} // namespace

PropertyEditor::PropertyEditor(Document& document, Binding binding)
    : m_document(document), m_binding(std::move(binding)), m_row(new QHBoxLayout(this))
{
    m_row->setContentsMargins({});
    m_row->setSpacing(3);
    setToolTip(m_binding.info.help);
    if (m_binding.info.optional)
        addCheckBox(
            ".set", [](const Value& value) { return !std::holds_alternative<std::monostate>(value); },
            [this](bool on, size_t subject) {
                return on ? m_binding.effective(m_document.scene(), subject) : Value();
            });

    switch (m_binding.info.kind) {
    case PropertyKind::Switch:
        addCheckBox({}, [](const Value& value) { return value == Value(true); }, [](bool on, size_t) { return on; });
        m_row->addStretch();
        break;
    case PropertyKind::Number:
        if (m_binding.name == "light.hour")
            addField(new ClockField(m_document, m_binding));
        else
            addNumbers(1);
        break;
    case PropertyKind::Pair:
    case PropertyKind::Counts:
        addNumbers(2);
        break;
    case PropertyKind::Color:
        addField(new ColorButton(m_document, m_binding), 0);
        [[fallthrough]];
    case PropertyKind::Vector:
    case PropertyKind::Direction:
        addNumbers(3);
        break;
    case PropertyKind::Text:
    case PropertyKind::Date:
        if (namesAnItem(m_binding.info.key))
            addField(new NameBox(m_document, m_binding));
        else
            addField(new TextField(m_document, m_binding));
        break;
    case PropertyKind::Names:
        addField(new NamesButton(m_document, m_binding));
        break;
    case PropertyKind::Choice:
        addChoice();
        break;
    case PropertyKind::Model:
    case PropertyKind::Profile:
    case PropertyKind::Image:
    case PropertyKind::FloorPlan:
    case PropertyKind::SkyImage:
    case PropertyKind::WeatherFile:
        break;
    }
    refresh();
}

void PropertyEditor::refresh()
{
    for (const auto& refreshControl : m_refreshers)
        refreshControl();
}

void PropertyEditor::addControl(QWidget* control, const QString& suffix, const std::function<void()>& refresh,
                                int stretch)
{
    control->setObjectName(m_binding.name + suffix);
    control->setAccessibleName(m_binding.info.label);
    control->setAccessibleDescription(m_binding.info.help);
    control->setFixedHeight(22);
    m_row->addWidget(control, stretch);
    m_refreshers.push_back(refresh);
}

void PropertyEditor::addCheckBox(const QString& suffix, const std::function<bool(const Value&)>& stateOf,
                                 const std::function<Value(bool on, size_t subject)>& valueFor)
{
    auto* box = new QCheckBox;
    const auto state = [this, stateOf] {
        return m_binding.common([&](size_t subject) { return stateOf(m_binding.get(m_document.scene(), subject)); });
    };
    const auto show = [box, state] {
        const std::optional<bool> on = state();
        box->setCheckState(!on ? Qt::PartiallyChecked : *on ? Qt::Checked : Qt::Unchecked);
    };
    connect(box, &QCheckBox::clicked, this, [this, state, valueFor, show] {
        const bool on = !state().value_or(false);
        m_binding.apply(m_document, [&](size_t subject) { return valueFor(on, subject); });
        show();
    });
    box->setFixedWidth(18);
    addControl(box, suffix, show, 0);
}

void PropertyEditor::addNumbers(int count)
{
    const std::array marks{theme::axisX, theme::axisY, theme::axisZ};
    const bool isRgb = m_binding.info.kind == PropertyKind::Color || m_binding.info.key == "emissive";
    const bool isMarked = count == 3 && m_binding.info.key != "attenuation";
    const QStringList names = count == 2 ? QStringList{"width", "height"}
                              : isRgb    ? QStringList{"red", "green", "blue"}
                              : isMarked ? QStringList{"X", "Y", "Z"}
                                         : QStringList{"c0", "c1", "c2"};
    for (int component = 0; component < count; ++component) {
        auto* field = new NumberField(m_document, m_binding, component, isMarked ? marks[component] : QColor());
        addControl(field, count > 1 ? QString(".%1").arg(component) : QString(), [field] { field->refresh(); });
        if (count > 1)
            field->setAccessibleName(m_binding.info.label + ' ' + names[component]);
    }
}

void PropertyEditor::addChoice()
{
    auto* box = new ChoiceBox;
    box->setPlaceholderText("Mixed");
    box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    for (const QString& choice : m_binding.info.choices)
        box->addItem(choice == "cie" ? "CIE" : capitalised(choice), choice);
    box->view()->setMinimumWidth(box->view()->sizeHintForColumn(0) + 24);
    const auto show = [this, box] {
        const Value value = m_binding.commonValue(m_document.scene()).value_or(Value());
        const auto* choice = std::get_if<QString>(&value);
        box->setCurrentIndex(choice ? box->findData(*choice) : -1);
    };
    connect(box, &QComboBox::activated, this, [this, box, show] {
        m_binding.assign(m_document, box->currentData().toString());
        show();
    });
    addControl(box, {}, show);
}

} // namespace lampwright
