use super::Failure;
#[derive(clap::Args)]
pub struct Play {}
impl Play {
    pub fn execute(self) -> Result<(), Failure> {
        Ok(())
    }
}
pub fn menu() -> Result<(), Failure> {
    Ok(())
}
