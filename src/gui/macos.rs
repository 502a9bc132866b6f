//! What macOS sends to an app and winit does not pass on: documents to open, and requests to quit.
//!
//! winit owns the application's delegate, so these are taken as Apple events.
#![allow(unsafe_code)]

use std::cell::{OnceCell, RefCell};
use std::path::PathBuf;

use egui::{Context, ViewportCommand};
use objc2::rc::Retained;
use objc2::runtime::{AnyObject, NSObject};
use objc2::{DefinedClass, MainThreadMarker, MainThreadOnly, define_class, msg_send, sel};
use objc2_app_kit::{NSApplication, NSApplicationWillFinishLaunchingNotification};
use objc2_foundation::{NSAppleEventDescriptor, NSAppleEventManager, NSNotification, NSNotificationCenter};

const CORE_EVENTS: u32 = u32::from_be_bytes(*b"aevt");
const OPEN_DOCUMENTS: u32 = u32::from_be_bytes(*b"odoc");
const QUIT: u32 = u32::from_be_bytes(*b"quit");
const DIRECT_OBJECT: u32 = u32::from_be_bytes(*b"----");
const LIST: u32 = u32::from_be_bytes(*b"list");

thread_local! {
    /// AppKit does not retain a handler, so it is kept here until the program ends.
    static HANDLER: OnceCell<Retained<Handler>> = const { OnceCell::new() };
}

/// Call this before the event loop runs: a double click in Finder sends its document during the launch.
pub fn listen() {
    let Some(main_thread) = MainThreadMarker::new() else { return };
    let handler = Handler::alloc(main_thread).set_ivars(Inbox::default());
    // SAFETY: NSObject's `init` takes no arguments, and returns the object.
    let handler: Retained<Handler> = unsafe { msg_send![super(handler), init] };
    // SAFETY: the handler has this method, which takes a notification, and is never freed.
    unsafe {
        NSNotificationCenter::defaultCenter().addObserver_selector_name_object(
            &handler,
            sel!(willFinishLaunching:),
            Some(NSApplicationWillFinishLaunchingNotification),
            None,
        );
    }
    let _ = HANDLER.with(|kept| kept.set(handler));
}

/// Call this once there is a window. From then on, Quit in the app's menu asks the window to close.
pub fn connect(ctx: &Context) {
    let Some(handler) = handler() else { return };
    let _ = handler.ivars().window.set(ctx.clone());

    let menu_bar = NSApplication::sharedApplication(handler.mtm()).mainMenu();
    let Some(app_menu) = menu_bar.and_then(|bar| bar.itemArray().firstObject()?.submenu()) else { return };
    for item in app_menu.itemArray().to_vec() {
        if item.action() == Some(sel!(terminate:)) {
            // SAFETY: the handler has a method of that name, and is never freed.
            unsafe { item.setTarget(Some(&handler)) };
        }
    }
}

/// The documents that Finder or the Dock has sent since the last call.
pub fn take_documents() -> Vec<PathBuf> {
    handler().map(|handler| handler.ivars().documents.take()).unwrap_or_default()
}

fn handler() -> Option<Retained<Handler>> {
    HANDLER.with(|kept| kept.get().cloned())
}

#[derive(Default)]
struct Inbox {
    window: OnceCell<Context>,
    documents: RefCell<Vec<PathBuf>>,
}

define_class!(
    // SAFETY: NSObject asks nothing of a subclass, and each method has the signature that AppKit calls it with.
    #[unsafe(super(NSObject))]
    #[thread_kind = MainThreadOnly]
    #[ivars = Inbox]
    struct Handler;

    impl Handler {
        #[unsafe(method(willFinishLaunching:))]
        fn will_finish_launching(&self, _notification: &NSNotification) {
            self.replace_default_handlers();
        }

        #[unsafe(method(openDocuments:reply:))]
        fn open_documents(&self, event: &NSAppleEventDescriptor, _reply: Option<&AnyObject>) {
            self.receive_documents(event);
        }

        /// Sent by the Dock, and when the user logs out.
        #[unsafe(method(quit:reply:))]
        fn quit(&self, _event: &NSAppleEventDescriptor, _reply: Option<&AnyObject>) {
            self.ask_to_close();
        }

        /// Sent by the app's menu, and so by Cmd+Q.
        #[unsafe(method(terminate:))]
        fn terminate(&self, _sender: Option<&AnyObject>) {
            self.ask_to_close();
        }
    }
);

impl Handler {
    /// AppKit installs its own just before it finishes launching, so this cannot be done sooner.
    fn replace_default_handlers(&self) {
        let events = NSAppleEventManager::sharedAppleEventManager();
        for (event, method) in [(OPEN_DOCUMENTS, sel!(openDocuments:reply:)), (QUIT, sel!(quit:reply:))] {
            // SAFETY: both methods take an event and its reply, and the handler is never freed.
            unsafe {
                events.setEventHandler_andSelector_forEventClass_andEventID(self, method, CORE_EVENTS, event);
            }
        }
    }

    fn receive_documents(&self, event: &NSAppleEventDescriptor) {
        let Some(argument) = event.paramDescriptorForKeyword(DIRECT_OBJECT) else { return };
        let Some(files) = argument.coerceToDescriptorType(LIST) else { return };
        for number in 1..=files.numberOfItems() {
            let path = files.descriptorAtIndex(number).and_then(|file| file.fileURLValue()?.to_file_path());
            self.ivars().documents.borrow_mut().extend(path);
        }
        if let Some(window) = self.ivars().window.get() {
            window.send_viewport_cmd(ViewportCommand::Minimized(false));
        }
    }

    /// The same as the window's close button, which asks about unsaved work.
    fn ask_to_close(&self) {
        if let Some(window) = self.ivars().window.get() {
            window.send_viewport_cmd(ViewportCommand::Close);
        }
    }
}
