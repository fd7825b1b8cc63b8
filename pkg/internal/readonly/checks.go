package readonly

import (
	"errors"
	"fmt"
	"slices"

	"github.com/guard/guard/pkg/internal/program"
)

// check runs the function that a declaration names, if it names one.
func (c *call) check(name program.Check) error {
	if name == 0 {
		return nil
	}
	return checks[name](c)
}

// refuseAny fails on the first word that is unsafe. The complaint has one verb, for that word's text.
func refuseAny(words []arg, complaint string, isUnsafe func(arg) bool) error {
	if i := slices.IndexFunc(words, isUnsafe); i >= 0 {
		return fmt.Errorf(complaint, words[i].text)
	}
	return nil
}

// These are the complaints that several checks make.
const (
	unsafeFlag   = "has the flag %.80q, which is not known to be safe"
	mayBeFlag    = "is given %.80q, which could expand into a flag"
	namesProgram = "is given %.80q, which may name a program to run"
	printsSecret = "prints %.80q, which may be a secret"
	readsSecret  = "reads %.80q, which may hold a secret"
	notKnownWith = "is not known to only read with %.80q"
)

var (
	errUnknownProgram    = errors.New("is given a program or query that is not known until it runs")
	errPrintsEnvironment = errors.New("prints the environment")
)

var checks = [...]func(*call) error{
	program.NoCheck:           func(*call) error { return nil },
	program.PlainNames:        vetNames,
	program.NoSecretName:      vetPrintenv,
	program.RegistryPackage:   vetPackageName,
	program.LocalFiles:        vetLocalFiles,
	program.NoInput:           vetNoInput,
	program.WritesNoFile:      vetTee,
	program.NoPagerCommand:    vetPager,
	program.ListsArchive:      vetArchive,
	program.GrepTrees:         vetGrep,
	program.SearchTrees:       vetSearch,
	program.DiffTrees:         vetDiff,
	program.FindTests:         vetFind,
	program.FdSearch:          vetFd,
	program.SedScript:         vetSed,
	program.AwkScript:         vetAwk,
	program.JqFilter:          vetJq,
	program.YqFilter:          vetYq,
	program.TextToStdout:      vetPdftotext,
	program.SetsNoTag:         vetExiftool,
	program.PrintfSetsNothing: vetPrintf,
	program.PlainVariables:    vetVariableNames,
	program.PlainAssignments:  vetDeclaration,
	program.SetOptions:        vetSet,
	program.ShoptOptions:      vetShopt,
	program.ShellOptions:      vetShellOptions,
	program.ScriptOperand:     vetScriptName,
	program.KeepsPath:         vetEnv,
	program.WholeLines:        vetXargs,
	program.SSHOptions:        vetSSH,
	program.GitSettings:       vetGitOptions,
	program.GitRefPatterns:    vetRefListing,
	program.GitReflog:         vetReflog,
	program.GitRemote:         vetRemote,
	program.GitConfigGet:      vetGitConfig,
	program.GitSettingNames:   vetGitSettingNames,
	program.GhFilter:          vetGh,
	program.GhRequest:         vetAPI,
	program.CurlGet:           vetCurl,
	program.WgetGet:           vetWget,
	program.PsNoEnvironment:   vetPs,
	program.DateFormat:        vetDate,
	program.TmuxFormat:        vetTmux,
	program.TrueNASService:    vetMidclt,
	program.PlistPrint:        vetPlistBuddy,
	program.RustcPrint:        vetRustc,
	program.SQLiteQuery:       vetSQLite,
	program.PostgresQuery:     vetPsql,
	program.FlagQuery:         func(c *call) error { return queries(c, c.values("-q -Q --query"), "") },
	program.MySQLQuery:        vetMySQL,
	program.RedisRead:         vetRedis,
	program.MongoQuery:        vetMongo,
	program.RcloneRemotes:     vetRemotes,
	program.ResticRepository:  vetRepository,
	program.DockerFormat:      vetInspect,
	program.OwnKubeconfig:     vetKubeconfig,
	program.NoKubeSecret:      vetKubectlGet,
	program.AWSNoSecret:       vetAWS,
	program.S3ToStdout:        vetS3Copy,
	program.GcloudGroups:      vetGcloud,
	program.AzureGroups:       vetAz,
	program.SedEdit:           vetSedEdit,
	program.TaskNames:         vetTaskNames,
	program.TaskFirst:         vetTaskFirst,
	program.BuildGoals:        vetBuildGoals,
	program.ListedInProject:   vetRequirements,
	program.NamedRemote:       vetNamedRemote,
}
