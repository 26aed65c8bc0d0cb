/** For a bar of buttons that stays at the foot of the screen. It lifts the toasts, which would cover them. */
export const bottomBar = 'sticky bottom-0 z-10 border-t px-4 [body:has(&)_[data-sonner-toaster]]:bottom-24!';
