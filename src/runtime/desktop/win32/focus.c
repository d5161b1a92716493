/* SPDX-License-Identifier: MIT */

/* What DXGI watches of a window: who is in front of it, Alt+Enter, and its size. */

#include "runtime/desktop/desktop.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct desktop_listener *listeners;

struct desktop_focus
desktop_get_focus(HWND window)
{
   HWND front = GetForegroundWindow();

   return (struct desktop_focus){IsWindowVisible(front) ? front : NULL,
                                 front == GetAncestor(window, GA_ROOT)};
}

bool
desktop_lost_focus(struct desktop_focus *focus, HWND window, UINT index)
{
   const struct desktop_focus now = desktop_get_focus(window);
   struct desktop_monitor monitor;
   RECT bounds;

   if (now.was_ours)
      *focus = now;
   if (!now.first || now.first == focus->first || !desktop_get_monitor(index, &monitor))
      return false;

   /* Under Wine the desktop stands for every Linux program, and also for no window at all. */
   if (now.first == GetDesktopWindow())
      return focus->was_ours;
   return GetWindowRect(now.first, &bounds) && IntersectRect(&bounds, &bounds, &monitor.bounds);
}

/* A key goes to the window with the focus, which may be a child. */
static void
tell(HWND window, bool is_key)
{
   struct desktop_listener found = {0};

   pthread_mutex_lock(&lock);
   for (const struct desktop_listener *each = listeners; each && !found.object; each = each->next) {
      if ((each->window == window || (is_key && IsChild(each->window, window))) &&
          com_try_hold(each->object))
         found = *each;
   }
   pthread_mutex_unlock(&lock);

   if (found.object)
      (is_key ? found.on_alt_enter : found.on_size)(found.object);
   com_drop(found.object);
}

static LRESULT CALLBACK
on_posted(int code, WPARAM removal, LPARAM data)
{
   const MSG *message = (const MSG *)data;

   if (code == HC_ACTION && removal == PM_REMOVE && message->message == WM_SYSKEYDOWN &&
       message->wParam == VK_RETURN &&
       (HIWORD(message->lParam) & (KF_ALTDOWN | KF_REPEAT)) == KF_ALTDOWN)
      tell(message->hwnd, true);
   return CallNextHookEx(NULL, code, removal, data);
}

static LRESULT CALLBACK
on_sent(int code, WPARAM is_own, LPARAM data)
{
   const CWPSTRUCT *message = (const CWPSTRUCT *)data;

   if (code == HC_ACTION && message->message == WM_SIZE)
      tell(message->hwnd, false);
   return CallNextHookEx(NULL, code, is_own, data);
}

/* The listeners of one thread share their hooks, so that each message is seen once. */
static const struct desktop_listener *
find_thread(DWORD thread)
{
   const struct desktop_listener *each = listeners;

   while (each && each->thread != thread)
      each = each->next;
   return each;
}

void
desktop_listen(struct desktop_listener *listener, HWND window)
{
   DWORD process = 0;
   const DWORD thread = GetWindowThreadProcessId(window, &process);

   if (process != GetCurrentProcessId() || GetAncestor(window, GA_ROOT) != window)
      return;

   pthread_mutex_lock(&lock);

   const struct desktop_listener *other = find_thread(thread);

   listener->hooks[0] =
      other ? other->hooks[0] : SetWindowsHookExW(WH_GETMESSAGE, on_posted, NULL, thread);
   listener->hooks[1] =
      other ? other->hooks[1] : SetWindowsHookExW(WH_CALLWNDPROC, on_sent, NULL, thread);
   listener->window = window;
   listener->thread = thread;
   listener->next = listeners;
   listeners = listener;
   pthread_mutex_unlock(&lock);
}

void
desktop_stop_listening(struct desktop_listener *listener)
{
   struct desktop_listener **link = &listeners;

   if (!listener->window)
      return;

   pthread_mutex_lock(&lock);
   while (*link != listener)
      link = &(*link)->next;
   *link = listener->next;
   listener->window = NULL;
   if (!find_thread(listener->thread)) {
      UnhookWindowsHookEx(listener->hooks[0]);
      UnhookWindowsHookEx(listener->hooks[1]);
   }
   pthread_mutex_unlock(&lock);
}

void
desktop_post_message(HWND window, UINT message)
{
   PostMessageW(window, message, 0, 0);
}
