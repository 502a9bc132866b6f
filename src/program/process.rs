//! A running program, which ends with all its children when it is dropped, or when we end in any way.

use std::io::{self, Write};
use std::process::{Child, ChildStderr, ChildStdout, Command, ExitStatus, Stdio};
use std::thread;

use self::family::Family;

pub struct Process {
    child: Child,
    /// The program and its children, until they have been killed.
    family: Option<Family>,
    is_held: bool,
}

impl Process {
    /// Starts a command, gives it `input`, and closes its standard input.
    pub fn start(command: &mut Command, input: &str) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // Into a pipe, Python would hold its output back, and on Windows fail to print a chess piece.
        for (name, value) in [("PYTHONUNBUFFERED", "1"), ("PYTHONIOENCODING", "utf-8")] {
            if command.get_envs().all(|(set, _)| set != name) {
                command.env(name, value);
            }
        }
        let (mut child, family) = Family::spawn(command)?;
        let (stdin, input) = (child.stdin.take(), input.to_owned());
        let process = Self { child, family: Some(family), is_held: false };
        // The program may never read it.
        thread::Builder::new().spawn(move || stdin.map(|mut stdin| stdin.write_all(input.as_bytes())))?;
        Ok(process)
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn take_streams(&mut self) -> Option<(ChildStdout, ChildStderr)> {
        self.child.stdout.take().zip(self.child.stderr.take())
    }

    /// Suspends it, or lets it go on.
    pub fn hold(&mut self, is_held: bool) {
        if let Some(family) = &self.family
            && is_held != self.is_held
        {
            family.hold(is_held);
            self.is_held = is_held;
        }
    }

    /// How it ended, if it has. Any children that it left are then killed.
    pub fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        let status = self.child.try_wait()?;
        if status.is_some() {
            self.family = None;
        }
        Ok(status)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.family = None;
        // It may have left its family.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The command that runs a line as a terminal would.
pub fn shell(line: &str) -> Command {
    let mut command = Command::new(if cfg!(windows) { "cmd" } else { "sh" });
    #[cfg(windows)]
    std::os::windows::process::CommandExt::raw_arg(&mut command, format!("/S /C \"{line}\""));
    #[cfg(not(windows))]
    command.args(["-c", line]);
    command
}

#[cfg(unix)]
mod family {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    use rustix::process::{Pid, Signal, kill_process, kill_process_group};

    /// A process group. Its leader is a shell that waits for our end of a pipe to close, and then kills the
    /// group. So the group ends even if we are killed outright.
    pub struct Family {
        leader: Child,
    }

    impl Family {
        pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
            let mut leader = Command::new("/bin/sh");
            leader.args(["-c", "read line; kill -s KILL 0"]).process_group(0);
            leader.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
            let family = Self { leader: leader.spawn()? };
            let child = command.process_group(family.id().as_raw_pid()).spawn()?;
            Ok((child, family))
        }

        pub fn hold(&self, is_held: bool) {
            let _ = kill_process_group(self.id(), if is_held { Signal::STOP } else { Signal::CONT });
            let _ = kill_process(self.id(), Signal::CONT);
        }

        fn id(&self) -> Pid {
            Pid::from_child(&self.leader)
        }
    }

    impl Drop for Family {
        fn drop(&mut self) {
            let _ = kill_process_group(self.id(), Signal::KILL);
            let _ = self.leader.wait();
        }
    }
}

#[cfg(windows)]
mod family {
    use std::io;
    use std::os::windows::io::AsRawHandle;
    use std::os::windows::process::CommandExt;
    use std::process::{Child, Command};

    use win32job::{ExtendedLimitInfo, Job};

    const CREATE_NO_WINDOW: u32 = 0x0800_0000;

    /// A job object. Windows kills its processes when its handle is closed, as it is if we are killed.
    pub struct Family {
        _job: Job,
    }

    impl Family {
        pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
            let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
            let child = command.creation_flags(CREATE_NO_WINDOW).spawn()?;
            // This fails only if the program has ended already.
            let _ = job.assign_process(child.as_raw_handle() as isize);
            Ok((child, Self { _job: job }))
        }

        /// Windows has no documented way to suspend a job. The program waits once its pipe is full.
        pub fn hold(&self, _is_held: bool) {}
    }
}
