//! The MCP server. Nothing here is built or started unless `chainward mcp` runs.

mod arguments;
mod resources;
mod tools;

use std::path::PathBuf;

use anyhow::Result;
use chainward::Project;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation,
    ListResourceTemplatesResult, ListResourcesResult, ListToolsResult, PaginatedRequestParams,
    ReadResourceRequestParams, ReadResourceResponse, ReadResourceResult, ResourceContents,
    ServerCapabilities, ServerConfig,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};

use self::tools::Toolbox;
use super::{Context, Exit};

const INSTRUCTIONS: &str = "chainward takes a task through a workflow, one step at a time. \
    Steps with evidence end by themselves when you run the checks in your own shell; \
    end the others with `advance`. `cm_bus_read` shows what earlier steps left.";

/// Serve runs and their bus over the Model Context Protocol, on standard input and output
///
/// `init` registers it with each agent. It has an agent's rights, and runs no project command.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chainward -C ~/shop mcp")]
pub struct Args;

impl Args {
    #[expect(clippy::unused_self, reason = "every command has this signature")]
    pub fn run(self, context: &Context) -> Result<Exit> {
        let server = Server { folder: context.cwd().to_owned(), tools: Toolbox::new() };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
        let outcome = runtime.block_on(async {
            match server.serve(rmcp::transport::stdio()).await {
                Ok(service) => drop(service.waiting().await?),
                Err(ServerInitializeError::ConnectionClosed(_)) => {}
                Err(error) => return Err(error.into()),
            }
            Ok(Exit::Success)
        });
        // A thread may still be waiting for input that will never come.
        runtime.shutdown_background();
        outcome
    }
}

struct Server {
    folder: PathBuf,
    tools: Toolbox,
}

impl Server {
    /// Opened for each request, because the config and the state change while the server lives.
    fn project(&self) -> Project {
        Project::open(&self.folder)
    }
}

type Page = Option<PaginatedRequestParams>;
type Request = RequestContext<RoleServer>;

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().enable_resources().build())
            .with_server_info(Implementation::new("chainward", env!("CARGO_PKG_VERSION")))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(&self, _: Page, _: Request) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(self.tools.list()))
    }

    async fn call_tool(
        &self,
        call: CallToolRequestParams,
        _: Request,
    ) -> Result<CallToolResponse, ErrorData> {
        let outcome = self.tools.call(&call.name, call.arguments, &self.project());
        let unknown = || ErrorData::invalid_params(format!("unknown tool `{}`", call.name), None);
        Ok(match outcome.ok_or_else(unknown)? {
            Ok(value) => CallToolResult::structured(value).into(),
            Err(why) => CallToolResult::error(vec![ContentBlock::text(format!("{why:#}"))]).into(),
        })
    }

    async fn list_resources(&self, _: Page, _: Request) -> Result<ListResourcesResult, ErrorData> {
        Ok(ListResourcesResult::with_all_items(resources::list(&self.project())))
    }

    async fn list_resource_templates(
        &self,
        _: Page,
        _: Request,
    ) -> Result<ListResourceTemplatesResult, ErrorData> {
        Ok(ListResourceTemplatesResult::with_all_items(resources::templates()))
    }

    async fn read_resource(
        &self,
        request: ReadResourceRequestParams,
        _: Request,
    ) -> Result<ReadResourceResponse, ErrorData> {
        let uri = request.uri;
        let (kind, text) = resources::read(&uri, &self.project())
            .map_err(|why| ErrorData::internal_error(format!("{why:#}"), None))?
            .ok_or_else(|| ErrorData::resource_not_found(format!("nothing is at {uri}"), None))?;
        let contents = ResourceContents::text(text, uri).with_mime_type(kind);
        Ok(ReadResourceResult::new(vec![contents]).into())
    }
}
