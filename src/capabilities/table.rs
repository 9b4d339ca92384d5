//! What the names of libraries give access to. The lists are model-labelled.

use std::borrow::Cow;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::Access;
use super::CapabilityKind::{DynamicCode, Environment, Files, Network, Platform, Resource, Subprocess};
use super::Risk::{High, Ordinary};

/// Stands in a dotted name for an attribute that the code computes.
pub const COMPUTED: &str = "*";

/// These take a mode, which may make them write.
pub(super) const OPENS: Access = Access(Files, Ordinary, "Reads a file");
pub(super) const WRITES: Access = Access(Files, High, "Writes, moves or deletes files on the server");
/// A name that is written out is followed like any import.
pub(super) const IMPORTS: Access = Access(DynamicCode, High, "Imports a module by a computed name");
pub(super) const APPLIES: Access = Access(Resource, High, "Creates a resource whose kind could not be read");
pub(super) const READS_OUTSIDE: Access = Access(Files, High, "Reads outside its own package");
pub(super) const READS: Access = Access(Files, Ordinary, "Reads files");
pub(super) const TEMPORARY: Access = Access(Files, Ordinary, "Uses temporary files");

/// Code that gets hold of one of these can do harm with it, and other libraries offer them too, as in `shutil.os`.
const SENSITIVE_MODULES: [&str; 7] = ["os", "sys", "builtins", "importlib", "shutil", "pickle", "subprocess"];

/// Many objects have methods of these names, so they count only on an object that is made from the class.
const TYPED_METHODS: [(&str, &str, &str); 4] = [
    ("pathlib", "Path", "rename"),
    ("pathlib", "Path", "replace"),
    ("socket", "socket", "bind"),
    ("socket", "socket", "listen"),
];

/// A name covers all the names below it, and the longest one wins. A leading `?.` is a method or an attribute of any
/// object.
const ROWS: &[(Access, &str)] = &[
    (
        Access(Network, Ordinary, "Makes network requests"),
        "requests httpx httpcore httplib2 urllib3 aiohttp pycurl urllib.request http.client xmlrpc.client websocket \
         websockets grpc ftplib smtplib imaplib poplib socket _socket ssl.get_server_certificate asyncio.open_connection \
         paramiko dns boto3 botocore openai anthropic googlemaps googleapiclient google.cloud google.genai kubernetes \
         redis pymysql MySQLdb psycopg psycopg2 pymongo sqlalchemy.create_engine pinecone qdrant_client requests_cache \
         openmeteo_requests logging.handlers.HTTPHandler logging.handlers.SMTPHandler logging.handlers.SocketHandler \
         niquests httpx2 httpcore2 urllib3_future qh3 aiohappyeyeballs anyio.connect_tcp requests_oauthlib \
         requests_toolbelt amqp kombu s3transfer openid social_core jwt.PyJWKClient google.auth google.oauth2 \
         google.api_core langchain_openai langchain_qdrant langchain.agents langchain.chat_models langchain.embeddings \
         langgraph_sdk langsmith llamaai mcp.client opentelemetry.exporter nltk.download tiktoken tldextract \
         email_validator",
    ),
    (
        Access(Network, High, "Listens for connections on the server"),
        "socketserver http.server xmlrpc.server wsgiref.simple_server socket.create_server asyncio.start_server \
         socket.socket.bind socket.socket.listen uvicorn aiohttp.web anyio.create_tcp_listener grpc.server mcp.server \
         websockets.serve websockets.server websockets.asyncio.server websockets.sync.server",
    ),
    (
        Access(Environment, High, "Uses the server's variables, which hold secrets"),
        "os.environ os.environb os.getenv os.getenvb os.putenv os.unsetenv os.path.expandvars dotenv environ decouple \
         pydantic_settings.BaseSettings",
    ),
    (
        OPENS,
        "builtins.open io.open io.FileIO codecs.open gzip.open bz2.open lzma.open tarfile.open zipfile.ZipFile ?.open",
    ),
    (
        READS,
        "os.listdir os.scandir os.walk os.readlink glob.glob glob.iglob fileinput linecache importlib.resources \
         pkgutil.get_data pandas.read_csv pandas.read_excel pandas.read_json pandas.read_parquet numpy.load \
         pandas.read_table pandas.read_fwf pandas.read_html pandas.read_xml pandas.read_feather numpy.genfromtxt \
         pypdf.PdfReader lxml.etree.parse lxml.html.parse numpy.loadtxt ?.read_text ?.read_bytes ?.iterdir ?.glob ?.rglob",
    ),
    (READS_OUTSIDE, "pathlib.Path.home os.path.expanduser ?.expanduser requests_file"),
    (TEMPORARY, "tempfile"),
    (Access(Files, Ordinary, "Opens a database file"), "sqlite3.connect dbm"),
    (
        WRITES,
        "os.open os.remove os.unlink os.rmdir os.removedirs os.rename os.renames os.replace os.mkdir os.makedirs \
         os.chmod os.chown os.link os.symlink os.truncate shutil.copy shutil.copy2 shutil.copyfile shutil.copytree \
         shutil.move shutil.rmtree shutil.chown shutil.make_archive shutil.unpack_archive logging.FileHandler \
         logging.handlers.RotatingFileHandler logging.handlers.TimedRotatingFileHandler \
         logging.handlers.WatchedFileHandler pathlib.Path.rename pathlib.Path.replace filelock portalocker \
         ?.write_text ?.write_bytes ?.unlink ?.rmdir ?.mkdir ?.touch ?.chmod ?.symlink_to ?.extractall",
    ),
    (
        Access(Subprocess, High, "Runs another program"),
        "subprocess posix _posixsubprocess multiprocessing pty pexpect sh webbrowser asyncio.subprocess \
         asyncio.create_subprocess_exec asyncio.create_subprocess_shell concurrent.futures.ProcessPoolExecutor \
         os.system os.popen os.fork os.forkpty os.startfile os.posix_spawn os.posix_spawnp os.execl os.execle os.execlp \
         os.execlpe os.execv os.execve os.execvp os.execvpe os.spawnl os.spawnle os.spawnlp os.spawnlpe os.spawnv \
         os.spawnve os.spawnvp os.spawnvpe invoke billiard anyio.run_process anyio.open_process anyio.to_process \
         mcp.client.stdio mcp.stdio_client click.launch click.edit",
    ),
    (
        Access(Subprocess, High, "Controls processes on the server"),
        "os.kill os.killpg os._exit os.abort os.chdir os.setuid psutil",
    ),
    (
        Access(DynamicCode, High, "Runs text as Python"),
        "builtins.eval builtins.exec builtins.compile runpy code.InteractiveInterpreter code.InteractiveConsole \
         code.interact timeit.timeit types.FunctionType types.CodeType pandas.eval sympy.sympify sympy.parse_expr",
    ),
    (
        Access(DynamicCode, High, "Loads data that can run code"),
        "pickle.load pickle.loads pickle.Unpickler _pickle marshal.load marshal.loads shelve dill cloudpickle \
         joblib.load pandas.read_pickle yaml.unsafe_load yaml.unsafe_load_all yaml.Loader yaml.UnsafeLoader",
    ),
    (IMPORTS, "builtins.__import__ importlib.__import__ importlib.import_module pkgutil.resolve_name pydoc.locate"),
    (
        Access(DynamicCode, High, "Loads code from outside the package"),
        "ctypes cffi _cffi_backend zipimport importlib.machinery importlib.reload importlib.util.spec_from_file_location \
         importlib.util.module_from_spec site.addsitedir sys.path sys.meta_path django.utils.module_loading",
    ),
    (
        Access(DynamicCode, High, "Can reach any name in the process"),
        "builtins.* builtins.__builtins__ os.* sys.* importlib.* sys.modules sys._getframe sys.settrace sys.setprofile \
         shutil.* pickle.* gc.get_objects gc.get_referrers ?.__subclasses__ ?.__globals__ ?.__builtins__ ?.f_globals",
    ),
    (
        Access(Platform, High, "Reads the platform's settings and keys"),
        "django.conf smarter.common.conf smarter.settings",
    ),
    (
        Access(Platform, High, "Uses the platform's own code or database"),
        "django smarter celery redbeat channels corsheaders debug_toolbar django_hosts django_redis knox storages \
         taggit waffle rest_framework social_django whitenoise",
    ),
    (
        Access(Platform, Ordinary, "Uses a shared helper"),
        "smarter.common smarter.lib.logging smarter.lib.json django.utils django.core.exceptions django.core.validators",
    ),
    (Access(Platform, High, "Uses a Django object that leads to the database"), "?.user_profile"),
    (APPLIES, "?.apply_manifest"),
    (Access(Resource, High, "Deletes a resource on the platform"), "?.delete_resource"),
];

/// Parts of the libraries above that give access to nothing.
const HARMLESS: &str = "requests.exceptions requests.codes requests.utils requests.structures requests.auth \
    requests.adapters urllib3.exceptions urllib3.util botocore.exceptions socket.timeout socket.error socket.gaierror \
    socket.inet_aton socket.inet_ntoa socket.inet_pton socket.inet_ntop http.client.responses niquests.exceptions \
    niquests.codes";

static BY_NAME: LazyLock<FxHashMap<&str, Option<Access>>> = LazyLock::new(|| {
    let rows = ROWS.iter().map(|&(access, names)| (Some(access), names)).chain([(None, HARMLESS)]);
    rows.flat_map(|(access, names)| names.split(' ').map(move |name| (name, access))).collect()
});

/// The table's name that covers a dotted name, and what it gives.
pub(super) fn look_up(name: &str) -> Option<(&str, Access)> {
    let prefixes = || [name].into_iter().chain(name.rmatch_indices('.').map(|(dot, _)| &name[..dot]));
    let (covering, access) = prefixes().find_map(|prefix| Some((prefix, *BY_NAME.get(prefix)?)))?;
    let is_exception = ["Error", "Exception", "Timeout", "Expired", "Warning"].iter().any(|end| name.ends_with(end));
    (!is_exception && !crate::python::is_extension_api(name)).then_some((covering, access?))
}

/// A library's name as the table spells it. A sensitive module that is passed on whole stands for all that is in it.
pub(super) fn spelled(name: &str, is_passed_on: bool) -> Cow<'_, str> {
    let starts_sensitive = |rest: &&str| rest.split('.').next().is_some_and(|first| SENSITIVE_MODULES.contains(&first));
    let name = name.rmatch_indices('.').map(|(dot, _)| &name[dot + 1..]).find(starts_sensitive).unwrap_or(name);
    if is_passed_on && SENSITIVE_MODULES.contains(&name) { format!("{name}.{COMPUTED}").into() } else { name.into() }
}

/// The module and the class on which a method of this name is listed.
pub fn class_with(method: &str) -> Option<(&'static str, &'static str)> {
    TYPED_METHODS.iter().find(|(.., name)| *name == method).map(|&(module, class, _)| (module, class))
}

/// Whether the table has this attribute for any object.
pub fn is_listed_attribute(attribute: &str) -> bool {
    static ATTRIBUTES: LazyLock<Vec<&str>> =
        LazyLock::new(|| BY_NAME.keys().filter_map(|name| name.strip_prefix("?.")).collect());
    ATTRIBUTES.contains(&attribute)
}

/// Code needs one of these words to reach a name in the table: a library, a builtin or an attribute.
pub fn entry_words() -> impl Iterator<Item = &'static str> {
    let starts = BY_NAME.keys().map(|name| name.trim_start_matches("builtins.").trim_start_matches("?."));
    starts.filter_map(|name| name.split('.').next()).chain(["builtins"])
}
