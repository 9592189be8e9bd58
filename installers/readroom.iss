; `python -m installers` compiles this, and defines AppVersion, Folder, Icon, Associations and Compression.
#define Window "{app}\readroom-window.exe"

[Setup]
AppId=Readroom
AppName=Readroom
AppVersion={#AppVersion}
PrivilegesRequired=lowest
DefaultDirName={autopf}\Readroom
DisableProgramGroupPage=yes
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
; Qt 6 needs Windows 10, version 1809.
MinVersion=10.0.17763
LicenseFile={#Folder}\LICENSE.txt
SetupIconFile={#Icon}
UninstallDisplayIcon={#Window}
UninstallDisplayName=Readroom
ChangesAssociations=yes
Compression={#Compression}
SolidCompression=yes
WizardStyle=modern

[Languages]
Name: "en"; MessagesFile: "compiler:Default.isl"
Name: "ja"; MessagesFile: "compiler:Languages\Japanese.isl"

[Tasks]
Name: "desktopicon"; Description: "{cm:CreateDesktopIcon}"; Flags: unchecked

[InstallDelete]
; An earlier version's libraries must not mix with this one's.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "{#Folder}\*"; DestDir: "{app}"; Flags: ignoreversion recursesubdirs

[Icons]
Name: "{autoprograms}\Readroom"; Filename: "{#Window}"
Name: "{autodesktop}\Readroom"; Filename: "{#Window}"; Tasks: desktopicon

[Registry]
Root: HKCU; Subkey: "Software\Classes\Readroom.File"; Flags: uninsdeletekey
Root: HKCU; Subkey: "Software\Classes\Readroom.File\Application"; ValueType: string; ValueName: "ApplicationName"; ValueData: "Readroom"
Root: HKCU; Subkey: "Software\Classes\Readroom.File\DefaultIcon"; ValueType: string; ValueData: "{#Window},0"
Root: HKCU; Subkey: "Software\Classes\Readroom.File\shell\open\command"; ValueType: string; ValueData: """{#Window}"" open ""%1"""
; For a file of any other type, such as a DICOM file with no extension.
Root: HKCU; Subkey: "Software\Classes\Applications\readroom-window.exe"; ValueType: string; ValueName: "FriendlyAppName"; ValueData: "Readroom"; Flags: uninsdeletekey
Root: HKCU; Subkey: "Software\Classes\Applications\readroom-window.exe\shell\open\command"; ValueType: string; ValueData: """{#Window}"" open ""%1"""
#include Associations

[Run]
Filename: "{#Window}"; Description: "{cm:LaunchProgram,Readroom}"; Flags: nowait postinstall skipifsilent
