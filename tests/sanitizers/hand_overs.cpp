#include <QFuture>
#include <QThreadPool>

#include <dlfcn.h>
#include <sanitizer/tsan_interface.h>

// Qt hands things to other threads under locks and counts that ThreadSanitizer cannot see. These take the place of Qt
// 6.4's functions in our own calls, and tell it that what came before a hand-over comes before what follows it.

namespace {

template <typename Function>
Function* qtsOwn(const char* symbol)
{
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, symbol));
}

class QueuedCall : public QtPrivate::QSlotObjectBase {
public:
    explicit QueuedCall(QSlotObjectBase* inner) : QSlotObjectBase(act), m_inner(inner) { __tsan_release(this); }

private:
    static void act(int operation, QSlotObjectBase* base, QObject* receiver, void** arguments, bool* /*isSame*/)
    {
        __tsan_acquire(base);
        auto* self = static_cast<QueuedCall*>(base);
        if (operation == Call) {
            self->m_inner->call(receiver, arguments);
        } else if (operation == Destroy) {
            self->m_inner->destroyIfLastRef();
            delete self;
        }
    }

    QSlotObjectBase* m_inner;
};

} // namespace

void QThreadPool::start(QRunnable* task, int priority)
{
    static const auto usual = qtsOwn<void(QThreadPool*, QRunnable*, int)>("_ZN11QThreadPool5startEP9QRunnablei");
    __tsan_release(task);
    const auto run = [task] {
        __tsan_acquire(task);
        const std::unique_ptr<QRunnable> owner(task->autoDelete() ? task : nullptr);
        task->run();
    };
    usual(this, QRunnable::create(run), priority);
}

void QThreadPool::start(std::function<void()> task, int priority)
{
    start(QRunnable::create(std::move(task)), priority);
}

bool QMetaObject::invokeMethodImpl(QObject* object, QtPrivate::QSlotObjectBase* slot, Qt::ConnectionType type,
                                   void* ret)
{
    static const auto usual = qtsOwn<decltype(invokeMethodImpl)>(
        "_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv");
    return usual(object, new QueuedCall(slot), type, ret);
}

/// Whoever lets go of a future last destroys its result.
bool QFutureInterfaceBase::derefT() const noexcept
{
    static const auto usual = qtsOwn<bool(const QFutureInterfaceBase*)>("_ZNK20QFutureInterfaceBase6derefTEv");
    __tsan_release(d);
    const bool isHeld = usual(this);
    if (!isHeld)
        __tsan_acquire(d);
    return isHeld;
}
