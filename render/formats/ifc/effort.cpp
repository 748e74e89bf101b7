#include "render/formats/ifc/effort.h"

namespace lampwright::ifc {
namespace {

constexpr qint64 stepsForOneTask = 1'000'000'000;
constexpr qint64 stepsBetweenChecks = 50'000;
constexpr int deepestDescent = 64;

thread_local Task* currentTask = nullptr;
thread_local int descents = 0;

} // namespace

Task::Task(Allowance& allowance) : m_allowance(allowance)
{
    currentTask = this;
}

Task::~Task()
{
    m_allowance.steps -= m_steps - m_charged;
    currentTask = nullptr;
}

void spend(size_t steps)
{
    Task* task = currentTask;
    if (!task)
        return;
    task->m_steps += static_cast<qint64>(steps);
    if (task->m_steps - task->m_charged < stepsBetweenChecks)
        return;
    if (task->m_allowance.stop.stop_requested())
        throw Cancelled();
    task->m_allowance.steps -= task->m_steps - task->m_charged;
    task->m_charged = task->m_steps;
    if (task->m_allowance.steps < 0)
        throw Exhausted();
    if (task->m_steps > stepsForOneTask)
        throw Error("the shape is too intricate");
}

Descent::Descent()
{
    spend(50);
    if (descents == deepestDescent)
        throw Error("the shape is defined by itself, or nested too deeply");
    ++descents;
}

Descent::~Descent()
{
    --descents;
}

} // namespace lampwright::ifc
