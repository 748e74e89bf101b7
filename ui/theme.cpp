#include "ui/theme.h"

#include <QApplication>
#include <QHash>
#include <QPainter>
#include <QProxyStyle>

namespace lampwright {
namespace {

/// `@name` stands for a colour of the theme. Widgets opt in to variants through the `role` property.
constexpr const char* themeStyleSheet = R"(
QMainWindow::separator { background: @well; width: 3px; height: 3px; }
QMainWindow::separator:hover { background: @outline; }
QToolTip { background: @control; color: @text; border: 1px solid @outline; padding: 4px 6px; }

QMenuBar { background: @panel; padding: 2px 4px 0 4px; }
QMenuBar::item { padding: 4px 9px; border-radius: 4px; background: transparent; }
QMenuBar::item:selected { background: @control; }
QMenu { background: @panel; border: 1px solid @outline; padding: 4px; }
QMenu::item { padding: 5px 20px 5px 10px; border-radius: 4px; }
QMenu::item:selected { background: @selection; }
QMenu::item:disabled { color: @disabledText; }
QMenu::icon, QMenu::indicator { left: 6px; }
QMenu::icon { padding: 2px; border-radius: 3px; }
QMenu::icon:checked { background: @selection; }
QMenu::separator { height: 1px; background: @control; margin: 4px 6px; }

QToolBar { background: @panel; border: none; border-bottom: 1px solid @well; padding: 3px 6px; spacing: 2px; }
QToolBar:vertical { border-bottom: none; padding: 4px 3px; }
QToolBar::separator { background: @outline; width: 1px; height: 1px; margin: 5px; }
QToolButton { background: transparent; border: 1px solid transparent; border-radius: 4px; padding: 3px; }
QToolButton:hover { background: @control; }
QToolButton:pressed, QToolButton:checked { background: @selection; }
QToolButton:focus { border-color: @outline; }
QToolButton#qt_toolbar_ext_button { padding: 0; border: none; }
QToolButton::menu-indicator { image: none; }
QToolButton[role="switch"] { color: @mutedText; padding: 4px 6px; }
QToolButton[role="switch"]:checked { color: @accent; }
QFrame#startPage { background: @well; }
QFrame#notices, QFrame#gaps, QFrame#lesson { background: @control; }
QStatusBar { background: @panel; border-top: 1px solid @well; color: @mutedText; }
QStatusBar::item { border: none; }

QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
QDockWidget { font-weight: 600; titlebar-close-icon: url(:/icons/close.svg); titlebar-normal-icon: url(:/icons/float.svg); }
QDockWidget::title { background: @panel; padding: 7px 4px 5px 6px; }
QDockWidget::close-button, QDockWidget::float-button { border: none; background: transparent; icon-size: 13px; }
QDockWidget::close-button:hover, QDockWidget::float-button:hover { background: @control; }
QTabWidget::pane { border: none; }
QTabBar { qproperty-drawBase: 0; }
QTabBar::tab { color: @mutedText; padding: 5px 7px; border: none; border-bottom: 2px solid transparent; }
QTabBar::tab:hover { color: @text; }
QTabBar::tab:selected { color: @text; border-bottom-color: @accent; }

QLabel[role="muted"] { color: @mutedText; }
QLabel[role="warning"] { color: @warning; }
QLabel[role="badge"] { background: @control; color: @mutedText; border-radius: 4px; padding: 0 6px; margin: 1px 0 1px 4px; }
QLabel[role="title"] { font-size: 24px; font-weight: 600; }
QLabel[role="heading"] { font-weight: 600; }
QLineEdit, QAbstractSpinBox, QComboBox { background: @well; border: 1px solid @well; border-radius: 4px; padding: 2px 4px; }
QLineEdit:hover, QAbstractSpinBox:hover, QComboBox:hover { border-color: @outline; }
QLineEdit:focus, QAbstractSpinBox:focus, QComboBox:focus { border-color: @accent; }
QLineEdit:disabled { color: @disabledText; }
QComboBox { padding-left: 6px; }
QComboBox::drop-down { border: none; width: 20px; }
QComboBox::down-arrow { image: url(:/icons/chevron-down.svg); width: 14px; height: 14px; }
QComboBox QAbstractItemView { background: @panel; border: 1px solid @outline; selection-background-color: @selection; }
QPushButton { background: @control; border: 1px solid @control; border-radius: 4px; padding: 5px 14px; }
QPushButton:hover, QPushButton:focus { border-color: @disabledText; }
QPushButton[role="field"] { padding: 2px 6px; min-height: 16px; text-align: left; }
QPushButton[role="link"] { background: transparent; border-color: transparent; color: @text; padding: 4px 6px; text-align: left; }
QPushButton[role="link"]:hover, QPushButton[role="link"]:focus { background: @control; }
QFrame#lesson QPushButton:enabled { background: @outline; }
QPushButton:pressed { background: @outline; }
QPushButton:default { background: @accent; border-color: @accent; color: @well; }
QPushButton:default:focus { border-color: @text; }
QPushButton:disabled { background: @control; border-color: @control; color: @disabledText; }

QCheckBox::indicator, QAbstractItemView::indicator, QMenu::indicator {
    width: 12px; height: 12px; border: 1px solid @disabledText; border-radius: 3px; background: @well; }
QCheckBox::indicator:checked, QAbstractItemView::indicator:checked, QMenu::indicator:checked {
    background: @mutedText; border-color: @mutedText; image: url(:/icons/check.svg); }
QCheckBox::indicator:indeterminate, QAbstractItemView::indicator:indeterminate {
    background: @mutedText; border-color: @mutedText; image: url(:/icons/mixed.svg); }
QCheckBox::indicator:hover, QCheckBox::indicator:focus, QAbstractItemView::indicator:hover { border-color: @accent; }

QTreeView, QScrollArea { background: @panel; border: none; outline: none; }
QTreeView { show-decoration-selected: 1; }
QTreeView::item { height: 22px; }
QTreeView::item:hover, QTreeView::branch:hover { background: @control; }
QTreeView::item:selected, QTreeView::branch:selected { background: @selection; color: @text; }
QTreeView::branch:has-children:closed { image: url(:/icons/chevron-right.svg); }
QTreeView::branch:has-children:open { image: url(:/icons/chevron-down.svg); }
QTreeView QLineEdit { padding: 0; }
QHeaderView::section { background: @panel; color: @mutedText; border: none; padding: 3px 6px; }

QScrollBar { background: transparent; }
QScrollBar:vertical { width: 10px; }
QScrollBar:horizontal { height: 10px; }
QScrollBar::handle { background: @outline; border-radius: 3px; margin: 2px; min-width: 6px; min-height: 6px; }
QScrollBar::handle:vertical { min-height: 24px; }
QScrollBar::handle:horizontal { min-width: 24px; }
QScrollBar::handle:hover { background: @disabledText; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
QProgressBar { background: @well; border: none; border-radius: 3px; max-height: 6px; color: transparent; }
QProgressBar::chunk { background: @accent; border-radius: 3px; }
)";

/// Fusion, with its icons suited to a dark background.
class ThemeStyle : public QProxyStyle {
public:
    ThemeStyle() : QProxyStyle("Fusion") {}

    QPixmap generatedIconPixmap(QIcon::Mode mode, const QPixmap& pixmap, const QStyleOption* /*option*/) const override
    {
        QPixmap result = pixmap;
        if (mode == QIcon::Disabled && !pixmap.isNull()) {
            QPainter painter(&result);
            painter.setCompositionMode(QPainter::CompositionMode_DestinationIn);
            painter.fillRect(result.rect(), QColor(0, 0, 0, 80));
        }
        return result;
    }

    QIcon standardIcon(StandardPixmap which, const QStyleOption* option, const QWidget* widget) const override
    {
        static const QHash<StandardPixmap, QString> ours{{SP_ToolBarHorizontalExtensionButton, "more"},
                                                         {SP_ToolBarVerticalExtensionButton, "more"},
                                                         {SP_LineEditClearButton, "close"},
                                                         {SP_TitleBarCloseButton, "close"},
                                                         {SP_TitleBarNormalButton, "float"},
                                                         {SP_MessageBoxWarning, "warning"},
                                                         {SP_FileDialogToParent, "folder-up"},
                                                         {SP_FileDialogNewFolder, "add"},
                                                         {SP_ArrowBack, "undo"},
                                                         {SP_ArrowForward, "redo"}};
        return ours.contains(which) ? icon(ours[which]) : QProxyStyle::standardIcon(which, option, widget);
    }
};

QPalette themePalette()
{
    QPalette palette(theme::control, theme::panel);
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText,
                                           QPalette::ToolTipText, QPalette::HighlightedText}) {
        palette.setColor(role, theme::text);
        palette.setColor(QPalette::Disabled, role, theme::disabledText);
    }
    palette.setColor(QPalette::Base, theme::well);
    palette.setColor(QPalette::AlternateBase, theme::panel);
    palette.setColor(QPalette::ToolTipBase, theme::control);
    palette.setColor(QPalette::PlaceholderText, theme::mutedText);
    palette.setColor(QPalette::Highlight, theme::selection.lighter(150));
    palette.setColor(QPalette::Link, theme::accent);
    return palette;
}

} // namespace

void applyTheme(QApplication& application)
{
    QApplication::setStyle(new ThemeStyle);
    QApplication::setPalette(themePalette());
    QApplication::setWindowIcon(icon("lampwright"));
    QFont font("Inter");
    font.setPixelSize(12);
    QApplication::setFont(font);

    using namespace theme;
    QString sheet = themeStyleSheet;
    for (const auto& [name, color] : {std::pair{"@well", well},
                                      {"@panel", panel},
                                      {"@control", control},
                                      {"@outline", outline},
                                      {"@text", text},
                                      {"@mutedText", mutedText},
                                      {"@disabledText", disabledText},
                                      {"@accent", accent},
                                      {"@selection", selection},
                                      {"@warning", warning}})
        sheet.replace(name, color.name());
    application.setStyleSheet(sheet);
}

QIcon icon(const QString& name)
{
    // Copies of one QIcon share its rendered pixmaps.
    static QHash<QString, QIcon> icons;
    QIcon& found = icons[name];
    if (found.isNull())
        found = QIcon(":/icons/" + name + ".svg");
    return found;
}

} // namespace lampwright
