#include "ui/widgets/name_fields.h"

#include <QFocusEvent>
#include <QMenu>

namespace lampwright {
namespace {

template <typename Items>
QStringList unselectedNames(const Document& document, const Items& items)
{
    QStringList names;
    for (const Item& item : items)
        if (!document.isSelected(item.id) && !item.name.isEmpty())
            names << item.name;
    names.removeDuplicates();
    return names;
}

QString withoutMnemonic(QString name)
{
    return name.replace('&', "&&");
}

} // namespace

bool namesAnItem(const QString& key)
{
    return key == "follows" || key == "catches" || key == "against";
}

NameBox::NameBox(Document& document, const Binding& binding) : m_document(document), m_binding(binding)
{
    setPlaceholderText("Mixed");
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    addItem("Nothing", QString(""));
    connect(this, &QComboBox::activated, this, [this] {
        m_binding.assign(m_document, currentData().toString());
        refresh();
    });
}

void NameBox::refresh()
{
    const Value value = m_binding.commonValue(m_document.scene()).value_or(Value());
    const auto* name = std::get_if<QString>(&value);
    if (name && !name->isEmpty() && findData(*name) < 0)
        addItem(*name, *name);
    setCurrentIndex(!name ? -1 : name->isEmpty() ? 0 : findData(*name));
}

void NameBox::showPopup()
{
    listAll();
    ChoiceBox::showPopup();
}

void NameBox::focusInEvent(QFocusEvent* event)
{
    if (event->reason() != Qt::PopupFocusReason)
        listAll();
    ChoiceBox::focusInEvent(event);
}

void NameBox::listAll()
{
    const Scene& scene = m_document.scene();
    const QString& key = m_binding.info.key;
    while (count() > 1)
        removeItem(count() - 1);
    for (const QString& name : key == "follows"   ? unselectedNames(m_document, scene.objects)
                               : key == "catches" ? unselectedNames(m_document, scene.lights)
                                                  : unselectedNames(m_document, scene.meters))
        addItem(name, name);
    refresh();
}

NamesButton::NamesButton(Document& document, const Binding& binding) : m_document(document), m_binding(binding)
{
    setProperty("role", "field");
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(this, &QPushButton::clicked, this, &NamesButton::showNames);
}

void NamesButton::refresh()
{
    const std::optional<Value> value = m_binding.commonValue(m_document.scene());
    const auto* names = value ? std::get_if<QStringList>(&*value) : nullptr;
    setText(!value             ? "Mixed"
            : !names           ? "All objects"
            : names->isEmpty() ? "Nothing"
                               : withoutMnemonic(names->join(", ")));
}

void NamesButton::showNames()
{
    const Scene& scene = m_document.scene();
    const Value value = m_binding.commonValue(scene).value_or(Value());
    const auto* stated = std::get_if<QStringList>(&value);
    const QStringList ticked = stated ? *stated : QStringList();
    QStringList present;
    for (const Object& object : scene.objects)
        present << object.name;
    for (const Room& room : scene.rooms)
        present << room.name;
    QStringList all = present + ticked;
    all.removeDuplicates();

    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const QString& name : std::as_const(all)) {
        const QString text = withoutMnemonic(name) + (present.contains(name) ? "" : " (missing)");
        QAction* action = menu->addAction(text, this, [this, ticked, name] {
            QStringList names = ticked;
            if (names.removeAll(name) == 0)
                names << name;
            m_binding.assign(m_document, names);
        });
        action->setCheckable(true);
        action->setChecked(ticked.contains(name));
    }
    menu->popup(mapToGlobal(rect().bottomLeft()));
}

} // namespace lampwright
