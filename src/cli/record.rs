use super::Failure;
#[derive(clap::Args)]
pub struct Record {}
impl Record {
    pub fn execute(self) -> Result<(), Failure> {
        Ok(())
    }
}
