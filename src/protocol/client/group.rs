//! Makes sure that an engine, and whatever it starts, does not outlive us.

use std::io;
use std::process::{Child, Command};

/// A process group that is killed when this value is dropped, or when our process ends in any way.
///
/// Nothing of ours runs after `kill -9`, so the group's leader is a guard that waits for a pipe
/// from us to close. A group of their own also keeps a terminal's Ctrl-C from the engines, where
/// it would look like a crash.
pub(super) struct ProcessGroup {
    guard: Option<Child>,
}

impl ProcessGroup {
    /// Makes a group, and has `command` start in it.
    #[cfg(unix)]
    pub fn for_command(command: &mut Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let guard = Command::new("/bin/sh")
            .args(["-c", "trap '' HUP INT TERM; read -r _; kill -s KILL 0"])
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        command.process_group(guard.id().cast_signed());
        Ok(Self { guard: Some(guard) })
    }

    /// Elsewhere only the engine itself is killed, by its owner.
    #[cfg(not(unix))]
    pub fn for_command(_command: &mut Command) -> io::Result<Self> {
        #[cfg(windows)]
        {
            /// A process in a new group ignores the console's Ctrl-C.
            const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
            std::os::windows::process::CommandExt::creation_flags(
                _command,
                CREATE_NEW_PROCESS_GROUP,
            );
        }
        Ok(Self { guard: None })
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        if let Some(guard) = &mut self.guard {
            // Waiting closes the guard's input first.
            let _ = guard.wait();
        }
    }
}
